//! What an upload may hold.

use std::io::{Cursor, Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, write::GzEncoder};
use serde_json::json;
use tar::EntryType::{self, Char, Directory, Link, Regular, Symlink, XGlobalHeader, XHeader};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::Hosting;
use crate::harness::text;

/// The library refuses to write an unsafe name, so it is put in by hand.
fn header(name: &str, kind: EntryType, size: u64) -> tar::Header {
    let mut header = tar::Header::new_ustar();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_entry_type(kind);
    header.set_size(size);
    header.set_cksum();
    header
}

pub fn tar(entries: &[(&str, EntryType, &str)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, kind, content) in entries {
        tar.append(&header(name, *kind, content.len() as u64), content.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap()
}

fn gzip(plain: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(plain).unwrap();
    encoder.finish().unwrap()
}

fn zip_with(fill: impl FnOnce(&mut ZipWriter<Cursor<Vec<u8>>>, SimpleFileOptions)) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    fill(&mut zip, SimpleFileOptions::default().compression_method(CompressionMethod::Stored));
    zip.finish().unwrap().into_inner()
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    zip_with(|zip, options| {
        for (name, content) in files {
            zip.start_file(*name, options).unwrap();
            zip.write_all(content).unwrap();
        }
    })
}

fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[at..at + old.len()].copy_from_slice(new);
    }
    bytes
}

/// A zip of one file of 1,000 bytes, whose directory says that it has `size`.
fn zip_claiming(size: u32) -> Vec<u8> {
    let mut bytes = zip(&[("big.bin", &[0; 1000])]);
    let record = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    bytes[record + 24..record + 28].copy_from_slice(&size.to_le_bytes());
    bytes
}

#[tokio::test]
async fn archives_as_people_make_them_read_like_clean_ones() {
    let hosting = Hosting::start().await;
    let site = hosting.new_site("docs").await;
    let files = json!({"index.html": "home", "css/caf\u{e9}.css": "style"});
    let clean = hosting.upload(&site, json!({"files": files})).await.expect(201);

    let plain = tar(&[("index.html", Regular, "home"), ("css/caf\u{e9}.css", Regular, "style")]);
    let from_git = tar(&[
        ("pax_global_header", XGlobalHeader, "15 comment=abc\n"),
        ("./", Directory, ""),
        ("./docs-1.0/index.html", Regular, "home"),
        ("PaxHeaders/x", XHeader, "31 path=docs-1.0/css/caf\u{e9}.css\n"),
        ("shortened", Regular, "style"),
    ]);
    let from_a_mac = zip(&[
        ("My Site/index.html", b"home"),
        ("My Site/.DS_Store", b"x"),
        ("My Site/Icon\r", b""),
        ("My Site/css/cafe\u{301}.css", b"style"),
        ("__MACOSX/My Site/._index.html", b"x"),
    ]);
    let from_windows =
        zip(&[("index.html", b"home"), ("css\\", b""), ("css\\caf\u{e9}.css", b"style")]);
    // The name is ASCII as it is written, so the archive does not say that it is UTF-8.
    let unmarked = zip(&[("index.html", b"home"), ("css/caf~~.css", b"style")]);
    let unmarked = replaced(unmarked, b"caf~~", "caf\u{e9}".as_bytes());
    let padded = [gzip(&plain[..700]), gzip(&plain[700..]), vec![0; 900]].concat();
    let of_a_subfolder = tar(&[
        ("build/html/", Directory, ""),
        ("build/html/index.html", Regular, "home"),
        ("build/html/css/caf\u{e9}.css", Regular, "style"),
    ]);
    let rooted = zip(&[("/", b""), ("index.html", b"home"), ("css/caf\u{e9}.css", b"style")]);
    let tars = [plain.clone(), gzip(&from_git), padded, of_a_subfolder];
    for archive in tars.iter().chain([&from_a_mac, &from_windows, &unmarked, &rooted]) {
        let made = hosting.upload_archive(&site, archive).await.expect(201);
        assert_eq!((&made["digest"], &made["skipped"]), (&clean["digest"], &json!([])));
    }
    let mut in_lines = STANDARD.encode(&plain);
    in_lines.insert_str(76, "\r\n");
    let made = hosting.upload(&site, json!({"archive": in_lines})).await.expect(201);
    assert_eq!(hosting.visit(&made["preview_url"], "/css/caf%C3%A9.css").await.text, "style");
    assert_eq!(hosting.count("site_blobs").await, 2);

    let checkout = tar(&[
        ("app/index.html", Regular, "home"),
        ("app/.env", Regular, "PASSWORD=hunter2"),
        ("app/.git/config", Regular, "PASSWORD=hunter2"),
        ("app/.git/link", Symlink, ""),
        ("app/.well-known/security.txt", Regular, "contact"),
    ]);
    let made = hosting.upload_archive(&site, &checkout).await.expect(201);
    assert_eq!(made["skipped"], json!([".env", ".git"]));
    assert_eq!(hosting.count("site_blobs WHERE content LIKE '%hunter2%'").await, 0);
    let known = hosting.visit(&made["preview_url"], "/.well-known/security.txt").await;
    assert_eq!(known.text, "contact");
}

#[tokio::test]
async fn an_unsafe_oversized_or_damaged_upload_is_refused_and_stores_nothing() {
    let hosting = Hosting::start().await;
    let site = hosting.new_site("docs").await;
    let after_a_page = |name, kind| tar(&[("index.html", Regular, "home"), (name, kind, "")]);
    let names = Vec::from_iter((0..=10_000).map(|n| format!("{n}.txt")));
    let many = Vec::from_iter(names.iter().map(|name| (name.as_str(), Regular, "")));
    let claims_a_terabyte = header("big.bin", Regular, 1 << 40).as_bytes().to_vec();
    let zeros = gzip(&vec![0; 1 << 20]).repeat(1024);
    let twice = replaced(zip(&[("one.html", b"1"), ("two.html", b"2")]), b"two.html", b"one.html");
    let link = zip_with(|zip, options| zip.add_symlink("link", "other", options).unwrap());
    let whole = after_a_page("last.html", Regular);

    for (archive, cause) in [
        (after_a_page("../outside", Regular), "`../outside` has `..`"),
        (after_a_page(".git/../../outside", Directory), "has `..`"),
        (zip(&[("a\\..\\..\\outside", b"")]), "has `..`"),
        (after_a_page("/absolute", Regular), "absolute path"),
        (zip(&[("C:\\site\\index.html", b"")]), "absolute path"),
        (after_a_page("link", Symlink), "`link` is a symbolic link"),
        (link, "`link` is a symbolic link"),
        (after_a_page("link", Link), "a hard link"),
        (after_a_page("null", Char), "a device"),
        (after_a_page("./index.html", Regular), "there twice"),
        (twice, "there twice"),
        (after_a_page("a\r\nb", Regular), "control character"),
        (tar(&many), "more than 10000 files"),
        (claims_a_terabyte, "limit of 64 MiB"),
        (zeros, "limit of 64 MiB"),
        (zip_claiming(1 << 30), "limit of 64 MiB"),
        (zip_claiming(10), "damaged"),
        (replaced(zip(&[("index.html", b"right")]), b"right", b"wrong"), "damaged"),
        (whole[..1024].to_vec(), "cut short"),
        (gzip(&whole)[..60].to_vec(), "cannot be read"),
        (b"<html>".to_vec(), "not a zip, tar or tar.gz"),
        (zip(&[(".env", b"x")]), "such as `.env`"),
    ] {
        let refusal =
            hosting.upload_archive(&site, &archive).await.refused(422, "validation_failed");
        assert!(text(&refusal["message"]).contains(cause), "{cause}: {refusal}");
    }
    for (new, cause) in [
        (json!({}), "exactly one"),
        (json!({"archive": "", "files": {}}), "exactly one"),
        (json!({"archive": "site.zip"}), "not base64"),
        (json!({"files": {}}), "no file to serve"),
        (json!({"files": {"../x": ""}}), "has `..`"),
        (json!({"files": {"a\u{0}b": ""}}), "control character"),
    ] {
        let refusal = hosting.upload(&site, new).await.refused(422, "validation_failed");
        assert!(text(&refusal["message"]).contains(cause), "{cause}: {refusal}");
    }
    assert_eq!((hosting.count("deployments").await, hosting.count("site_blobs").await), (0, 0));
    assert_eq!(hosting.used(&hosting.subscription, "deployments").await, 0);

    let most = hosting.upload_archive(&site, &tar(&many[1..])).await.expect(201);
    assert_eq!(most["file_count"], 10_000);
    hosting.tenant.delete(text(&site["import_path"])).await.expect(204);
    assert_eq!(hosting.count("site_blobs").await, 0);
}
