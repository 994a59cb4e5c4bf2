//! Files of links, as people save them.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use super::{MENU, Shop, each};
use crate::harness::{Reply, text};

const CSV: &str = include_str!("../../../../examples/qr/links.csv");
const JSON: &str = include_str!("../../../../examples/qr/links.json");

async fn plan(shop: &Shop, file: &[u8]) -> Reply {
    shop.create("import-jobs?dry_run=true", json!({"content_base64": STANDARD.encode(file)})).await
}

fn separated_by(separator: u8) -> String {
    let mut file = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    let mut rows = csv::ReaderBuilder::new().has_headers(false).from_reader(CSV.as_bytes());
    rows.records().for_each(|row| file.write_record(&row.unwrap()).unwrap());
    String::from_utf8(file.into_inner().unwrap()).unwrap()
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

fn windows_1252(text: &str) -> Vec<u8> {
    text.chars().map(|c| if c == '’' { 0x92 } else { u8::try_from(c).unwrap() }).collect()
}

#[tokio::test]
async fn a_file_gives_the_same_plan_however_it_was_saved() {
    let shop = Shop::start().await;
    let clean = plan(&shop, CSV.as_bytes()).await.expect(200)["plan"].take();
    let planned = clean["planned"].as_array().unwrap();
    assert_eq!(
        each(planned, "label"),
        json!(["Café menu", "Spring sale, 20% off", "Last year’s offers"])
    );
    assert_eq!(each(planned, "aliases"), json!([["carte", "speisekarte"], [], []]));
    assert_eq!(each(planned, "paused"), json!([false, false, true]));
    assert_eq!(planned[1]["destination"], "https://example.com/sale?tags=shoes,hats");

    let (semicolons, tabs) = (separated_by(b';'), separated_by(b'\t'));
    let (header, body) = CSV.split_once('\n').unwrap();
    let map: Value = serde_json::from_str(JSON).unwrap();
    let with_slug = |(slug, record): (&String, &Value)| {
        let mut record = record.clone();
        record["Slug"] = slug.parse::<u32>().map_or(json!(slug), |number| json!(number));
        record
    };
    let list = Value::from_iter(map.as_object().unwrap().iter().map(with_slug));
    let texts = [
        semicolons.clone(),
        tabs.clone(),
        format!("\u{feff}{CSV}"),
        format!("sep=;\r\n{}", semicolons.replace('\n', "\r\n")),
        format!("sep=^\n{}", separated_by(b'^')),
        CSV.replace('\n', "\r"),
        CSV.trim_end().into(),
        format!("Our links; spring, 2027,,,,\n,,,,\n{CSV}"),
        format!(" SLUG ,Destination URL,Label,ALIASES,Status\n{body}"),
        format!("\n{header}\n\n,,,,\n{}", body.replace('\n', "\n  \n")),
        CSV.replace('\n', ",,\n"),
        JSON.into(),
        format!("\u{feff}{list}"),
        json!({"version": 1, "links": list}).to_string(),
    ];
    let encoded = [
        utf16(&tabs, u16::to_le_bytes),
        utf16(CSV, u16::to_be_bytes),
        utf16(JSON, u16::to_le_bytes),
        windows_1252(&semicolons),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain(encoded) {
        assert_eq!(plan(&shop, &file).await["plan"], clean, "{}", String::from_utf8_lossy(&file));
    }
    assert_eq!(
        shop.create("import-jobs", json!({"source": "csv", "content": CSV})).await["plan"],
        clean
    );
}

#[tokio::test]
async fn a_file_that_could_be_misread_is_refused_with_the_place_and_the_cause() {
    let shop = Shop::start().await;
    let many = format!("slug,url\n{}", "a,b\n".repeat(10_001));
    for (file, cause) in [
        ("", "the file is empty"),
        ("name,website\nmenu,https://example.com", "no row names the columns"),
        ("slug,url\n\n", "no records"),
        ("slug,url,URL\na,b,c", "line 1, column 1: two columns are called `URL`"),
        ("slug,url,note\r\n\r\na,b,\"open\r\nc,d,e\r\n", "line 3, column 1: a quote in this row"),
        ("slug,url,note\na,b,\"open\nc,d,e\nf,g,\"h\"\n", "line 2, column 1: a quote in this row"),
        (r#"{"links": {"menu": "https://a.test", "target": "https://b.test"}}"#, "as a list"),
        ("PK\u{3}\u{4}\0\0", "a workbook"),
        ("{\"a\": \"x\",\n \"a\": \"y\"}", "line 2, column 2: duplicate key `a`"),
        ("[{\"slug\": ", "not valid JSON"),
        (&many, "more than 10000 records"),
    ] {
        let problem = plan(&shop, file.as_bytes()).await.refused(422, "validation_failed");
        assert!(text(&problem["message"]).contains(cause), "{problem}");
    }

    let file =
        format!("Title\r\n\r\nslug,url\r\n\r\nsplit,{MENU}?a=1,2\r\nwhole,{MENU}\r\n,{MENU}");
    let read = plan(&shop, file.as_bytes()).await.expect(200)["plan"].take();
    assert_eq!(each(read["planned"].as_array().unwrap(), "slug"), json!(["whole"]));
    assert_eq!(each(read["rejected"].as_array().unwrap(), "line"), json!([5, 7]));

    // Neither a cell of two lines nor a record called `links` hides the records after it.
    let two_lines = format!("slug,url,note\na,{MENU},\"say\n\"\"hi\"\"\"\nb,{MENU},\n");
    let unwrapped = json!({"links": {"title": "to do"}, "a": MENU, "b": MENU}).to_string();
    for file in [two_lines, unwrapped] {
        let read = plan(&shop, file.as_bytes()).await.expect(200)["plan"].take();
        assert_eq!(each(read["planned"].as_array().unwrap(), "slug"), json!(["a", "b"]));
    }
}
