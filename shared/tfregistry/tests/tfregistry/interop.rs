use std::{
    fs,
    io::{Cursor, Write},
    process::Command,
};

use keelson_tfregistry::{Finder, Origin, platform};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{content, put, resolve};

#[tokio::test]
#[ignore = "needs OpenTofu"]
async fn opentofu_chooses_the_same_version_and_records_the_same_checksum() {
    let folder = tempfile::tempdir().unwrap();
    let mirror = folder.path().join("mirror");
    for version in ["1.0.0", "1.2.0", "1.2.9", "1.10.0", "2.0.0", "2.1.0-rc.1"] {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for name in ["terraform-provider-dns", "docs/a.md", "docs.md", "LICENSE"] {
            archive.start_file(name, options).unwrap();
            archive.write_all(version.as_bytes()).unwrap();
        }
        let name = format!("terraform-provider-dns_{version}_{}.zip", platform());
        put(&mirror.join("acme.test/acme/dns").join(name), archive.finish().unwrap().into_inner());
    }
    let finder = Finder::new(Origin::Mirror(mirror.clone()), folder.path().join("cache"));

    for constraint in [">= 0", "1.2", "~> 1", "~> 1.2", "~> 1.2.0", "<= 1.2", "2.1.0-rc.1"] {
        let work = tempfile::tempdir().unwrap();
        let dns = serde_json::json!({"source": "acme.test/acme/dns", "version": constraint});
        let config = serde_json::json!({"terraform": {"required_providers": {"dns": dns}}});
        put(&work.path().join("main.tf.json"), config.to_string());
        let mut tofu = Command::new("tofu");
        tofu.arg("init").arg(format!("-plugin-dir={}", mirror.display()));
        let output = tofu.current_dir(&work).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let lock = fs::read_to_string(work.path().join(".terraform.lock.hcl")).unwrap();

        let plugin = resolve(&finder, "acme.test/acme/dns", constraint).await.unwrap();
        assert_eq!(content(&plugin), plugin.pin.version);
        let files = plugin.pin.checksums.iter().find(|sum| sum.starts_with("h1:")).unwrap();
        assert!(lock.contains(files), "{constraint}: {:?} is not in {lock}", plugin.pin);
    }
}
