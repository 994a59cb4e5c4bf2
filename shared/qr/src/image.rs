//! Draws codes. No I/O.

use keelson_model::{
    Fault, Problem,
    name::excerpt,
    qr::{QrCode, QrErrorCorrection, QrStyle},
};
use keelson_store::{Error, Result};
use png::{BitDepth, ColorType};
use qrcodegen::QrCodeEcc;

use crate::PublicUrl;

/// Pixels for each module, unless the caller says.
const SCALE: usize = 10;
const LARGEST_SCALE: usize = 64;
/// The least that WCAG asks of a graphic. Cameras fail well before eyes do.
const CONTRAST: f64 = 3.0;

fn colour(text: &str) -> Option<[u8; 3]> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    let digits = Some(digits).filter(|digits| digits.bytes().all(|c| c.is_ascii_hexdigit()))?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

/// Relative luminance, as WCAG defines it.
fn luminance(colour: [u8; 3]) -> f64 {
    let [red, green, blue] = colour.map(|channel| match f64::from(channel) / 255.0 {
        share if share <= 0.04045 => share / 12.92,
        share => ((share + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// All that is wrong with a style.
pub(crate) fn faults(style: &QrStyle) -> Vec<Fault> {
    let (dark, light) = (colour(&style.foreground), colour(&style.background));
    let mut faults = Vec::new();
    for (field, colour) in [("foreground", dark), ("background", light)] {
        if colour.is_none() {
            faults.push(Fault::new(format!("/style/{field}"), "expected a colour such as #1a2b3c"));
        }
    }
    if let (Some(dark), Some(light)) = (dark, light)
        && (luminance(light) + 0.05) / (luminance(dark) + 0.05) < CONTRAST
    {
        let message = "must be much darker than the background, or scanners cannot read the code";
        faults.push(Fault::new("/style/foreground", message));
    }
    faults
}

/// A code, ready to be drawn.
pub struct Image {
    /// The slug or alias that it holds.
    pub slug: String,
    symbol: qrcodegen::QrCode,
    style: QrStyle,
    scale: usize,
}

impl Image {
    /// The image of `code`'s link, or of one of its aliases', at `scale` pixels a module.
    pub fn new(
        public: &PublicUrl,
        code: QrCode,
        slug: Option<&str>,
        scale: Option<usize>,
    ) -> Result<Self> {
        let (wanted, scale) = (slug.unwrap_or(&code.slug), scale.unwrap_or(SCALE));
        let mut own = [&code.slug].into_iter().chain(&code.aliases);
        let Some(slug) = own.find(|own| own.eq_ignore_ascii_case(wanted)).cloned() else {
            let message = format!("the code has no slug or alias `{}`", excerpt(wanted));
            return Err(Problem::fault("/slug", message).into());
        };
        if !(1..=LARGEST_SCALE).contains(&scale) {
            let message = format!("expected a number from 1 to {LARGEST_SCALE}");
            return Err(Problem::fault("/scale", message).into());
        }
        let level = match code.style.error_correction {
            QrErrorCorrection::Low => QrCodeEcc::Low,
            QrErrorCorrection::Medium => QrCodeEcc::Medium,
            QrErrorCorrection::Quartile => QrCodeEcc::Quartile,
            QrErrorCorrection::High => QrCodeEcc::High,
        };
        let symbol = qrcodegen::QrCode::encode_text(&public.of(&slug), level)
            .map_err(|_| Error::Internal("KEELSON_PUBLIC_URL is too long for a code".into()))?;
        Ok(Self { slug, symbol, style: code.style, scale })
    }

    /// The modules along one side, with the margins.
    fn side(&self) -> usize {
        self.symbol.size() as usize + 2 * usize::from(self.style.margin)
    }

    fn row(&self, y: usize) -> Vec<bool> {
        let inside = |place: usize| place as i32 - i32::from(self.style.margin);
        (0..self.side()).map(|x| self.symbol.get_module(inside(x), inside(y))).collect()
    }

    /// As SVG. It holds no text of the user's but two checked colours.
    pub fn svg(&self) -> String {
        let mut path = String::new();
        for y in 0..self.side() {
            let mut x = 0;
            for run in self.row(y).chunk_by(|left, right| left == right) {
                if run[0] {
                    path += &format!("M{x} {y}h{0}v1h-{0}z", run.len());
                }
                x += run.len();
            }
        }
        let (side, pixels) = (self.side(), self.side() * self.scale);
        let QrStyle { foreground, background, .. } = &self.style;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{pixels}" height="{pixels}" viewBox="0 0 {side} {side}" shape-rendering="crispEdges">
<rect width="{side}" height="{side}" fill="{background}"/>
<path fill="{foreground}" d="{path}"/>
</svg>
"#
        )
    }

    /// As PNG, with one bit for each pixel.
    pub fn png(&self) -> Result<Vec<u8>> {
        let pixels = self.side() * self.scale;
        let mut bits = Vec::new();
        for row in (0..self.side()).map(|y| self.row(y)) {
            let mut line = vec![0u8; pixels.div_ceil(8)];
            for x in (0..pixels).filter(|x| row[x / self.scale]) {
                line[x / 8] |= 0x80 >> (x % 8);
            }
            bits.extend(line.repeat(self.scale));
        }
        let palette = [&self.style.background, &self.style.foreground];
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, pixels as u32, pixels as u32);
        encoder.set_color(ColorType::Indexed);
        encoder.set_depth(BitDepth::One);
        encoder.set_palette(palette.map(|text| colour(text).unwrap_or_default()).concat());
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&bits)?;
            writer.finish()
        });
        written.map_err(|error| Error::Internal(error.to_string()))?;
        Ok(file)
    }
}
