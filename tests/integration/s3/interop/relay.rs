//! Passes bytes to a server, and loses one request or its answer.

use std::sync::{Arc, Mutex};

use tokio::{
    io::{self, AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    sync::{Notify, oneshot},
};

#[derive(Clone, Copy)]
pub enum Loss {
    /// The request never arrives, and its sender is kept waiting.
    Request,
    /// The server acts on the request, and its sender is cut off.
    Answer,
}

/// The text that a request's head must hold, what to lose, and whom to tell.
type Trap = Arc<Mutex<Option<(&'static str, Loss, oneshot::Sender<()>)>>>;

pub struct Relay {
    pub url: String,
    trap: Trap,
}

impl Relay {
    pub async fn to(address: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (trap, address) = (Trap::default(), address.to_owned());
        let relay = Self { url, trap: trap.clone() };
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let Ok(server) = TcpStream::connect(&address).await else { return };
                tokio::spawn(pass(client, server, trap.clone()));
            }
        });
        relay
    }

    /// Completes once a request that holds `text` has been caught.
    pub fn lose(&self, loss: Loss, text: &'static str) -> oneshot::Receiver<()> {
        let (tell, told) = oneshot::channel();
        *self.trap.lock().unwrap() = Some((text, loss, tell));
        told
    }
}

async fn pass(mut client: TcpStream, mut server: TcpStream, trap: Trap) -> io::Result<()> {
    let ((mut requests, mut to_client), (mut answers, mut to_server)) =
        (client.split(), server.split());
    let cut = Notify::new();
    let forward = async {
        let mut buffer = vec![0; 1 << 16];
        while let read @ 1.. = requests.read(&mut buffer).await? {
            let head = String::from_utf8_lossy(&buffer[..read.min(1024)]).into_owned();
            let sprung = trap.lock().unwrap().take_if(|(text, ..)| head.contains(*text));
            if let Some((_, loss, tell)) = sprung {
                let _ = tell.send(());
                match loss {
                    Loss::Request => {
                        return io::copy(&mut requests, &mut io::sink()).await.map(drop);
                    }
                    Loss::Answer => cut.notify_one(),
                }
            }
            to_server.write_all(&buffer[..read]).await?;
        }
        Ok(())
    };
    let back = async {
        let mut buffer = vec![0; 1 << 16];
        while let read @ 1.. = answers.read(&mut buffer).await? {
            if futures_util::FutureExt::now_or_never(cut.notified()).is_some() {
                break;
            }
            to_client.write_all(&buffer[..read]).await?;
        }
        Ok(())
    };
    tokio::select! {
        ended = forward => ended,
        ended = back => ended,
    }
}
