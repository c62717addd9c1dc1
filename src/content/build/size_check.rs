//! Refuses an oversized level before it is parsed, by counting its TOML tokens.
//!
//! Parsing takes ten times as long as this check, and up to a hundred times the file's size in
//! memory, so the limit on a file's bytes is not enough protection by itself.

use toml_parser::lexer::TokenKind;

use super::limits::too_many_things_message;
use crate::content::format::MAX_THINGS;
use crate::content::reader::{Problems, format_thousands};

/// The limit on tables and lists together.
const MAX_TABLES: u32 = 1_000_000;
const MAX_VALUES: u32 = 3_000_000;
/// The keys of the lists whose entries count towards [`MAX_THINGS`].
const THING_LIST_KEYS: [&str; 7] =
    ["obstacle", "enemy", "pickup", "checkpoint", "scenery", "speed_change", "cue"];

/// Returns whether `text` is small enough to parse, and reports the token at which it passes a
/// limit if it is not. The text does not have to be valid TOML.
pub fn is_small_enough(text: &str, problems: &mut Problems) -> bool {
    let mut counter = TokenCounter::new();
    for token in toml_parser::Source::new(text).lex() {
        if token.kind() == TokenKind::Whitespace {
            continue;
        }
        let span = token.span().start()..token.span().end();
        counter.count(token.kind(), &text[span.clone()]);

        if let Some(message) = counter.exceeded_limit_message() {
            let help = "the limit is passed here; split it into shorter levels";
            problems.error(span.into(), message, help);
            return false;
        }
    }
    true
}

/// What an opening bracket or brace has started.
#[derive(Clone, Copy, PartialEq)]
enum Container {
    /// A list of things, such as `enemy = [`.
    ThingList,
    /// The list `place = [`.
    PlaceList,
    /// Any other list, or a bracket of a heading.
    OtherList,
    /// A table in braces.
    InlineTable,
}

impl Container {
    fn list_for_key(key: &str) -> Self {
        if THING_LIST_KEYS.iter().any(|thing_key| thing_key.eq_ignore_ascii_case(key)) {
            Self::ThingList
        } else if key.eq_ignore_ascii_case("place") {
            Self::PlaceList
        } else {
            Self::OtherList
        }
    }
}

/// Estimates what the parser would build from a stream of tokens.
struct TokenCounter<'a> {
    things: u32,
    /// The number of `[[place]]` tables.
    places: u32,
    /// The number of tables and lists.
    tables: u32,
    values: u32,
    /// One entry for each bracket or brace that is still open, outermost first.
    open_containers: Vec<Container>,
    /// The most recent unquoted word. It is the key when a list starts or a heading ends.
    last_word: &'a str,
    /// The dots in the current key or number. Each makes a table if it turns out to be in a key.
    pending_dots: u32,
    previous_token: TokenKind,
}

impl<'a> TokenCounter<'a> {
    fn new() -> Self {
        Self {
            things: 0,
            places: 0,
            tables: 0,
            values: 0,
            open_containers: Vec::new(),
            last_word: "",
            pending_dots: 0,
            previous_token: TokenKind::Newline,
        }
    }

    fn count(&mut self, token: TokenKind, token_text: &'a str) {
        match token {
            TokenKind::Atom => self.last_word = token_text,
            TokenKind::Dot => self.pending_dots += 1,
            TokenKind::Equals => {
                self.end_key();
                self.values += 1;
            }
            TokenKind::LeftSquareBracket => self.open_bracket(),
            TokenKind::RightSquareBracket => self.close_bracket(),
            TokenKind::LeftCurlyBracket => {
                if let Some(&list) = self.open_containers.last() {
                    self.count_list_entry(list);
                }
                self.tables += 1;
                self.open_containers.push(Container::InlineTable);
            }
            TokenKind::RightCurlyBracket => {
                self.open_containers.pop();
            }
            TokenKind::Comma => {
                // The values of an inline table are counted by their equals signs instead.
                if self.open_containers.last() != Some(&Container::InlineTable) {
                    self.values += 1;
                }
                self.pending_dots = 0;
            }
            _ => self.pending_dots = 0,
        }
        self.previous_token = token;
    }

    fn open_bracket(&mut self) {
        // The two brackets of a `[[heading]]` make only one table.
        let is_second_of_heading =
            self.open_containers.len() == 1 && self.previous_token == TokenKind::LeftSquareBracket;
        if !is_second_of_heading {
            self.tables += 1;
        }

        let container = match self.previous_token {
            TokenKind::Equals => Container::list_for_key(self.last_word),
            _ => Container::OtherList,
        };
        self.open_containers.push(container);
    }

    fn close_bracket(&mut self) {
        // A `[[heading]]` adds an entry to the list that its last word names.
        let ends_list_heading =
            self.open_containers.len() == 2 && self.previous_token == TokenKind::Atom;
        if ends_list_heading {
            self.count_list_entry(Container::list_for_key(self.last_word));
        }
        self.end_key();
        self.open_containers.pop();
    }

    /// Counts the tables that a dotted key such as `look.grid.grid_color` makes.
    fn end_key(&mut self) {
        self.tables += self.pending_dots;
        self.pending_dots = 0;
    }

    fn count_list_entry(&mut self, list: Container) {
        match list {
            Container::ThingList => self.things += 1,
            Container::PlaceList => self.places += 1,
            Container::OtherList | Container::InlineTable => {}
        }
    }

    fn exceeded_limit_message(&self) -> Option<String> {
        let over_limit = |limit: u32, noun: &str| {
            let limit = format_thousands(limit.into());
            format!("the file has more than the limit of {limit} {noun}")
        };
        if self.things > MAX_THINGS || self.places > MAX_THINGS {
            Some(too_many_things_message())
        } else if self.tables > MAX_TABLES {
            Some(over_limit(MAX_TABLES, "tables and lists"))
        } else if self.values > MAX_VALUES {
            Some(over_limit(MAX_VALUES, "values"))
        } else {
            None
        }
    }
}
