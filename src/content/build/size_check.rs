//! Refuses a file that holds too much, by counting its tokens. Parsing takes ten times as long, and
//! up to a hundred times the file's size in memory.

use toml_parser::lexer::TokenKind;

use super::limits::TOO_MANY_THINGS;
use crate::content::format::MAX_THINGS;
use crate::content::reader::Problems;

const MAX_TABLES: u32 = 1_000_000;
const MAX_VALUES: u32 = 3_000_000;
const THINGS: [&str; 7] =
    ["obstacle", "enemy", "pickup", "checkpoint", "scenery", "speed_change", "cue"];

/// What a list holds.
#[derive(Clone, Copy, PartialEq)]
enum List {
    Things,
    Places,
    /// It is a table in braces.
    Keys,
    Other,
}

impl List {
    fn named(key: &str) -> Self {
        match key {
            _ if THINGS.iter().any(|name| name.eq_ignore_ascii_case(key)) => Self::Things,
            _ if key.eq_ignore_ascii_case("place") => Self::Places,
            _ => Self::Other,
        }
    }
}

/// Says whether `text` is small enough to parse. It need not be valid TOML.
pub fn fits(text: &str, problems: &mut Problems) -> bool {
    let (mut entries, mut tables, mut values) = ([0; 4], 0, 0);
    // One for each bracket or brace that is still open.
    let mut open: Vec<List> = Vec::new();
    let (mut word, mut dots, mut previous) = ("", 0, TokenKind::Newline);

    for token in toml_parser::Source::new(text).lex() {
        let span = token.span().start()..token.span().end();
        match token.kind() {
            TokenKind::Whitespace => continue,
            TokenKind::Atom => word = &text[span.clone()],
            TokenKind::Dot => dots += 1,
            // The dots before these were in a key, where each makes a table, and not in a number.
            TokenKind::Equals => (tables, values, dots) = (tables + dots, values + 1, 0),
            TokenKind::RightSquareBracket => {
                let ends_a_heading = open.len() == 2 && previous == TokenKind::Atom;
                entries[List::named(word) as usize] += u32::from(ends_a_heading);
                (tables, dots) = (tables + dots, 0);
                open.pop();
            }
            TokenKind::LeftSquareBracket => {
                tables += u32::from(open.len() != 1 || previous != TokenKind::LeftSquareBracket);
                open.push(if previous == TokenKind::Equals {
                    List::named(word)
                } else {
                    List::Other
                });
            }
            TokenKind::LeftCurlyBracket => {
                entries[open.last().copied().unwrap_or(List::Other) as usize] += 1;
                tables += 1;
                open.push(List::Keys);
            }
            TokenKind::RightCurlyBracket => drop(open.pop()),
            TokenKind::Comma => {
                (values, dots) = (values + u32::from(open.last() != Some(&List::Keys)), 0)
            }
            _ => dots = 0,
        }
        previous = token.kind();

        let message = match () {
            _ if entries[List::Things as usize].max(entries[List::Places as usize])
                > MAX_THINGS =>
            {
                TOO_MANY_THINGS
            }
            _ if tables > MAX_TABLES => {
                "the file has more than the limit of 1,000,000 tables and lists"
            }
            _ if values > MAX_VALUES => "the file has more than the limit of 3,000,000 values",
            _ => continue,
        };
        problems.error(
            span.into(),
            message,
            "the limit is passed here; split it into shorter levels",
        );
        return false;
    }
    true
}
