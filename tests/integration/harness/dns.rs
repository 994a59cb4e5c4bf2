//! A DNS server on loopback, which every process under test asks in place of the system's.

use std::{
    net::{SocketAddr, UdpSocket},
    sync::{LazyLock, Mutex},
};

const HEADER: usize = 12;

/// Each name with one of its TXT records. Tests keep apart by their names.
static RECORDS: Mutex<Vec<(String, String)>> = Mutex::new(Vec::new());

pub static ADDRESS: LazyLock<SocketAddr> = LazyLock::new(|| {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = socket.local_addr().unwrap();
    std::thread::spawn(move || {
        let mut query = [0; 1500];
        while let Ok((length, asker)) = socket.recv_from(&mut query) {
            socket.send_to(&answer(&query[..length]), asker).unwrap();
        }
    });
    address
});

pub fn add_txt(name: &str, text: &str) {
    RECORDS.lock().unwrap().push((name.into(), text.into()));
}

fn answer(query: &[u8]) -> Vec<u8> {
    let (mut labels, mut at) = (Vec::new(), HEADER);
    while let length @ 1.. = usize::from(query[at]) {
        labels.push(String::from_utf8_lossy(&query[at + 1..=at + length]).to_lowercase());
        at += 1 + length;
    }
    let (name, records) = (labels.join("."), RECORDS.lock().unwrap());
    let texts =
        Vec::from_iter(records.iter().filter(|(own, _)| *own == name).map(|(_, text)| text));
    // A reply with one question and these answers, or else NXDOMAIN.
    let code = if texts.is_empty() { 0x83 } else { 0x80 };
    let mut reply = vec![query[0], query[1], 0x85, code, 0, 1, 0, texts.len() as u8, 0, 0, 0, 0];
    reply.extend(&query[HEADER..at + 5]);
    for text in texts {
        // The question's name, TXT, IN, a minute to live, and one string.
        let length = text.len() as u8;
        reply.extend([0xc0, HEADER as u8, 0, 16, 0, 1, 0, 0, 0, 60, 0, length + 1, length]);
        reply.extend(text.as_bytes());
    }
    reply
}
