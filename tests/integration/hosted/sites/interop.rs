//! The archives that other programs write.

use std::fs;

use serde_json::json;
use tempfile::TempDir;
use tokio::process::Command;

use super::Hosting;
use crate::harness::guide::stdout;

#[tokio::test]
#[ignore = "needs GNU tar, zip, git and Python"]
async fn what_tar_zip_git_and_python_write_reads_like_the_files_themselves() {
    let (hosting, top) = (Hosting::start().await, TempDir::new().unwrap());
    let site = hosting.new_site("docs").await;
    let long = format!("assets/{}/caf\u{e9} menu.css", "deep".repeat(40));
    let files = json!({"index.html": "home", &long: "style"});
    let clean = hosting.upload(&site, json!({"files": files})).await.expect(201);
    let public = top.path().join("public");
    fs::create_dir_all(public.join(&long).parent().unwrap()).unwrap();
    fs::write(public.join(&long), "style").unwrap();
    fs::write(public.join("index.html"), "home").unwrap();

    for script in [
        "tar cf made public",
        "tar czf made --format=pax -C public .",
        "zip -qr out.zip public && mv out.zip made",
        "(cd public && zip -qr - .) | cat > made",
        "python3 -m zipfile -c made public",
        "cd public && git init -q && git add . && git archive -o ../made --format=tar.gz \
         --prefix=v1/ $(git write-tree)",
        // By now the folder is a checkout.
        "tar czf made public",
    ] {
        stdout(Command::new("sh").args(["-c", script]).current_dir(&top)).await;
        let archive = fs::read(top.path().join("made")).unwrap();
        let made = hosting.upload_archive(&site, &archive).await.expect(201);
        assert_eq!(made["digest"], clean["digest"], "{script}");
    }
}
