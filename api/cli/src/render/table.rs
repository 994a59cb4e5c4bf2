//! Aligned columns with no borders, so that `grep` and `awk` can read them.

use console::measure_text_width;

use super::text::dim;

/// Rows under a header. Cells may be coloured, and must have been cleaned.
pub(crate) fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    columns([header.map(dim)].into_iter().chain(rows))
}

/// Rows with no header.
pub(crate) fn columns<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<[String; N]> = rows.into_iter().collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or_default()
    });
    let line = |row: &[String; N]| {
        let mut line = String::new();
        for (cell, width) in row.iter().zip(widths) {
            line.push_str(cell);
            line.push_str(&" ".repeat(width - measure_text_width(cell) + 2));
        }
        line.trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::assert_text;
    use crate::render::text::red;

    #[test]
    fn colour_and_wide_characters_keep_columns_straight() {
        let rows =
            [["日本語".into(), "1".into()], [red("a"), String::new()], [red("b"), "2".into()]];
        assert_text(&table(["NAME", "N"], rows), &["NAME    N", "日本語  1", "a", "b       2"]);
    }
}
