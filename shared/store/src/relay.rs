//! Carries hints between processes with `NOTIFY`.
//!
//! `NOTIFY` takes a server-wide lock at commit, so it is never sent from a transaction that does
//! real work. One task sends whatever has gathered since its last message.

use std::time::Duration;

use sqlx::{PgPool, postgres::PgListener};
use uuid::Uuid;

use crate::{Hint, hints::Hub};

const CHANNEL: &str = "keelson";
/// Keeps a payload under PostgreSQL's 8,000 bytes.
const HINTS_PER_MESSAGE: usize = 200;
/// The least time between two messages from one process.
const GATHER: Duration = Duration::from_millis(4);
const RECONNECT: Duration = Duration::from_secs(1);

pub(crate) async fn run(pool: &PgPool, hub: &Hub) {
    let sender = Uuid::now_v7().simple().to_string();
    let listen = async {
        loop {
            if let Err(error) = receive(pool, hub, &sender).await {
                tracing::debug!(%error, "not listening for hints; polling meanwhile");
            }
            tokio::time::sleep(RECONNECT).await;
        }
    };
    tokio::join!(listen, send(pool, hub, &sender));
}

async fn send(pool: &PgPool, hub: &Hub, sender: &str) {
    loop {
        for hints in hub.take_outgoing().await.chunks(HINTS_PER_MESSAGE) {
            let payload = hints.iter().fold(sender.to_owned(), |text, hint| match hint {
                Hint::Work => text + " work",
                Hint::Task => text + " task",
                Hint::Timer => text + " timer",
                Hint::Stop => text + " stop",
                Hint::Graph(root) => text + " " + &root.to_string(),
                Hint::Settled(root) => text + " !" + &root.to_string(),
            });
            let notify = sqlx::query("SELECT pg_notify($1, $2)").bind(CHANNEL).bind(payload);
            if let Err(error) = notify.execute(pool).await {
                tracing::debug!(%error, "hints were not sent");
                break;
            }
        }
        tokio::time::sleep(GATHER).await;
    }
}

async fn receive(pool: &PgPool, hub: &Hub, own_name: &str) -> sqlx::Result<()> {
    let mut listener = PgListener::connect_with(pool).await?;
    listener.listen(CHANNEL).await?;
    loop {
        let message = listener.recv().await?;
        let mut words = message.payload().split(' ');
        if words.next() != Some(own_name) {
            hub.deliver(words.filter_map(|word| match word {
                "work" => Some(Hint::Work),
                "task" => Some(Hint::Task),
                "timer" => Some(Hint::Timer),
                "stop" => Some(Hint::Stop),
                root => match root.strip_prefix('!') {
                    Some(root) => root.parse().ok().map(Hint::Settled),
                    None => root.parse().ok().map(Hint::Graph),
                },
            }));
        }
    }
}
