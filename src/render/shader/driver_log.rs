//! Reads the errors out of the log that a graphics driver writes when a shader does not compile.
//!
//! OpenGL does not specify the log's format. These are the ones that are understood, each showing
//! an error on line 12:
//!
//! | Driver             | Format                          |
//! |--------------------|---------------------------------|
//! | Mesa               | `0:12(3): error: message`       |
//! | NVIDIA             | `0(12) : error C1008: message`  |
//! | Apple and browsers | `ERROR: 0:12: message`          |

pub struct DriverError<'a> {
    /// The line of the text that the driver was given, counting from 1.
    pub line_number: usize,
    pub message: &'a str,
}

/// Returns the errors in `log`. Warnings and lines in an unknown format are skipped.
pub fn parse_errors(log: &str) -> impl Iterator<Item = DriverError<'_>> {
    log.lines().filter(|line| !line.to_lowercase().contains("warning")).filter_map(parse_line)
}

fn parse_line(line: &str) -> Option<DriverError<'_>> {
    // The 0 is the index of the source string, and a shader is always given as a single string.
    let after_string_index = line.trim_start_matches("ERROR: ").strip_prefix('0')?;
    let from_line_number = after_string_index.strip_prefix([':', '('])?;
    let digit_count = from_line_number.find(|character: char| !character.is_ascii_digit())?;
    let line_number = from_line_number[..digit_count].parse().ok()?;

    let (_, message) = from_line_number.split_once(": ")?;
    // The log is a C string, and may still end in its terminator.
    let message = message.trim_start_matches("error: ").trim_end_matches('\0');
    Some(DriverError { line_number, message })
}
