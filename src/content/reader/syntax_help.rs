//! Guesses the fix for a line that is not valid TOML.
//!
//! The parser's messages describe the grammar. Level designers are better served by a list of the
//! mistakes that people make when they type TOML, or paste it from a chat or a word processor.

const CURLY_QUOTES: [char; 4] = ['“', '”', '‘', '’'];
/// These are the no-break space, its narrow form, the zero-width space and the byte order mark.
const INVISIBLE_SPACES: [char; 4] = ['\u{a0}', '\u{202f}', '\u{200b}', '\u{feff}'];
/// These are the minus sign and the en dash.
const HYPHEN_LOOKALIKES: [char; 2] = ['−', '–'];

/// Returns the help for a syntax error on `line`. The most specific guesses are tried first.
pub fn guess_fix(line: &str, parser_message: &str) -> &'static str {
    let line = line.trim();
    let count = |character: char| line.matches(character).count();
    let values = || line.split('=').skip(1).map(str::trim);
    let is_heading = line.starts_with('[');

    if parser_message.contains("duplicate") && is_heading {
        "start each thing with double brackets, as in [[obstacle]], \
         and write any other heading once"
    } else if parser_message.contains("duplicate") {
        "set each key once; a new thing needs a heading of its own, as in [[obstacle]]"
    } else if parser_message.contains("carriage return") {
        "save the file with Unix or Windows line endings"
    } else if line.starts_with("```") {
        "remove this line, and the one like it that ends the code block"
    } else if line.contains(CURLY_QUOTES) {
        "use straight quotes, as in team = \"ice\""
    } else if line.contains(INVISIBLE_SPACES) {
        "this line holds an invisible or non-breaking space; type it again"
    } else if line.contains(HYPHEN_LOOKALIKES) {
        "use a plain hyphen for minus, as in x = -6"
    } else if line.contains("//") || line.contains(';') {
        "a comment starts with #, and a line ends with no semicolon"
    } else if count('"') % 2 == 1 {
        "close the quotes on this line"
    } else if line.contains('\\') {
        "write a backslash as \\\\, or put the text in single quotes"
    } else if count('{') != count('}') || count('[') != count(']') {
        "close each bracket and brace that is opened, on this line or above it"
    } else if is_heading {
        "a heading stands alone on its line, with no spaces in its names, \
         as in [[pattern.my-gate.obstacle]]"
    } else if values().any(looks_like_unquoted_text) {
        "put names and colours in quotes, as in team = \"ice\"; true and false are lower case"
    } else if line.contains('{') {
        "inside braces, write key = value with commas between, \
         as in repeat = { count = 4, every = 0.5 }"
    } else if count('=') > 1 {
        "put each key on a line of its own"
    } else if values().any(looks_like_number) {
        "write a plain number, with a point and no unit, commas or sums, as in 0.5 or 1200"
    } else {
        "each line is `key = value`, a [table], a [[thing]] or a # comment; \
         look for an open bracket above it too"
    }
}

/// Returns whether a value starts like a word or a `#rrggbb` colour, and is not a boolean.
fn looks_like_unquoted_text(value: &str) -> bool {
    value.starts_with(|first: char| first.is_alphabetic() || first == '#')
        && !value.starts_with("true")
        && !value.starts_with("false")
}

fn looks_like_number(value: &str) -> bool {
    value.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '+' | '-' | '.'))
}
