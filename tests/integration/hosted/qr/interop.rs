//! Another program reads the images.

use std::path::Path;

use serde_json::json;
use tokio::process::Command;

use super::{MENU, Shop};
use crate::harness::guide::stdout;

async fn decode(image: &Path) -> String {
    let png = image.with_extension("png");
    if png != image {
        stdout(Command::new("rsvg-convert").arg(image).arg("--output").arg(&png)).await;
    }
    stdout(Command::new("zbarimg").args(["--quiet", "--raw", "--nodbus"]).arg(png))
        .await
        .trim()
        .into()
}

#[tokio::test]
#[ignore = "needs zbarimg and rsvg-convert"]
async fn zbar_reads_each_image_as_the_short_link_which_then_redirects() {
    let public = "https://go.example.com";
    let shop = Shop::with(&[("KEELSON_PUBLIC_URL", &format!("{public}/"))]).await;
    let folder = tempfile::tempdir().unwrap();
    for (slug, scale, style) in [
        ("plain", 10, json!({})),
        ("Tight", 3, json!({"error_correction": "low", "margin": 1})),
        ("faint", 7, json!({"error_correction": "quartile", "foreground": "#949494"})),
        (
            &"long".repeat(15),
            5,
            json!({"error_correction": "high", "foreground": "#1A237E", "background": "#ffe082"}),
        ),
    ] {
        let alias = format!("{slug}-2");
        shop.publish(
            json!({"slug": slug, "aliases": [alias], "destination": MENU, "style": style}),
        )
        .await;
        for (wanted, format) in [(slug, "png"), (slug, "svg"), (&alias, "png")] {
            let file = folder.path().join(format!("{wanted}-{format}.{format}"));
            shop.api
                .command(&format!("qr image shop {wanted} {} --scale {scale}", file.display()), 0)
                .await;
            assert_eq!(decode(&file).await, format!("{public}/r/{wanted}"));
            assert_eq!(shop.scan(wanted).await.unwrap(), MENU);
        }
    }
    assert_eq!(shop.metered().await, 12);
}
