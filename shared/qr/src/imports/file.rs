//! From what a caller sent to its records. No I/O.

use base64::{Engine, engine::general_purpose::STANDARD};
use encoding_rs::{UTF_8, WINDOWS_1252};
use keelson_model::{
    Fault, Problem,
    json::{self, JsonError},
    qr::{NewQrImport, QrImportSource},
};
use keelson_store::Result;
use serde_json::Value;

use super::{links_json, record::Records, table};

/// The kind of file, and its records.
pub fn read(new: NewQrImport) -> Result<(QrImportSource, Records)> {
    let (field, read) = match (new.content, new.content_base64) {
        (Some(Value::String(text)), None) => ("/content", read_text(&text, new.source)),
        (Some(_), None) if new.source == Some(QrImportSource::Csv) => {
            ("/content", Err(Fault::new("", "a CSV file must be given as a string")))
        }
        (Some(links), None) => ("/content", read_json(&links)),
        (None, Some(encoded)) => {
            ("/content_base64", decode(&encoded).and_then(|text| read_text(&text, new.source)))
        }
        _ => ("/content", Err(Fault::new("", "give either `content` or `content_base64`"))),
    };
    let read = read.and_then(|(source, records)| match records.entries.is_empty() {
        true => Err(Fault::new("", "the file has no records")),
        false => Ok((source, records)),
    });
    Ok(read.map_err(|fault| Problem::invalid(vec![fault.under(field)]))?)
}

fn decode(encoded: &str) -> Result<String, Fault> {
    // The `base64` command wraps its lines.
    let bytes = STANDARD.decode(encoded.split_ascii_whitespace().collect::<String>());
    let bytes = bytes.map_err(|_| Fault::new("", "is not base64, with its padding"))?;
    // A byte-order mark overrides this.
    let unmarked = if str::from_utf8(&bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    match unmarked.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, encoding, true) => {
            let message = format!("the file is not all {}; save it as UTF-8", encoding.name());
            Err(Fault::new("", message))
        }
    }
}

fn read_text(
    text: &str,
    source: Option<QrImportSource>,
) -> Result<(QrImportSource, Records), Fault> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(Fault::new("", "the file is empty"));
    }
    if text.contains('\0') {
        let message = "the file is a workbook, or other than text; save it as CSV in UTF-8";
        return Err(Fault::new("", message));
    }
    let looks_like_json = text.trim_start().starts_with(['[', '{']);
    if !source.map_or(looks_like_json, |source| source == QrImportSource::LinksJson) {
        return Ok((QrImportSource::Csv, table::read(text)?));
    }
    let parsed = json::parse(text.as_bytes());
    read_json(&parsed.map_err(|(JsonError::Syntax(fault) | JsonError::Refused(fault))| fault)?)
}

fn read_json(links: &Value) -> Result<(QrImportSource, Records), Fault> {
    Ok((QrImportSource::LinksJson, links_json::read(links)?))
}
