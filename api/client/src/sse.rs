//! Splits a stream of server-sent events into messages.

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Message {
    pub id: Option<String>,
    pub data: String,
}

/// Takes bytes in whatever pieces they arrive.
#[derive(Default)]
pub(crate) struct Parser {
    line: Vec<u8>,
    id: Option<String>,
    data: Vec<String>,
}

impl Parser {
    /// The messages that `bytes` completes.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Message> {
        let mut messages = Vec::new();
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            self.line.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                let line = std::mem::take(&mut self.line);
                let line = String::from_utf8_lossy(&line);
                messages.extend(self.read_line(line.trim_end_matches(['\r', '\n'])));
            }
        }
        messages
    }

    fn read_line(&mut self, line: &str) -> Option<Message> {
        if line.is_empty() && !self.data.is_empty() {
            let data = std::mem::take(&mut self.data).join("\n");
            return Some(Message { id: self.id.take(), data });
        }
        let (field, value) = line.split_once(':').unwrap_or((line, ""));
        let value = value.strip_prefix(' ').unwrap_or(value);
        match field {
            "id" => self.id = Some(value.to_owned()),
            "data" => self.data.push(value.to_owned()),
            _ => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_are_the_same_wherever_the_stream_is_cut() {
        let stream = ": alive\n\nid: 1\r\nevent: a\r\ndata: é\r\n\r\ndata:x\ndata: y\n\ndata: cut";
        let expected = [
            Message { id: Some("1".into()), data: "é".into() },
            Message { id: None, data: "x\ny".into() },
        ];
        for size in 1..=stream.len() {
            let mut parser = Parser::default();
            let pieces = stream.as_bytes().chunks(size);
            assert_eq!(pieces.flat_map(|piece| parser.feed(piece)).collect::<Vec<_>>(), expected);
        }
    }
}
