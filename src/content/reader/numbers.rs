//! Writes numbers for people to read, in messages and on the screen.

/// Formats a number with commas between the thousands, as in "1,234,567".
pub fn format_thousands(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<&str> =
        digits.as_bytes().rchunks(3).rev().filter_map(|group| str::from_utf8(group).ok()).collect();
    groups.join(",")
}
