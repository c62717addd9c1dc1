//! Takes the comments and the spaces out of a level's text, which saves a quarter of a link.

use toml_parser::lexer::TokenKind;

pub fn minify(text: &str) -> String {
    let mut minified = String::new();
    for token in toml_parser::Source::new(text).lex() {
        match token.kind() {
            TokenKind::Whitespace | TokenKind::Comment | TokenKind::Eof => {}
            TokenKind::Newline if minified.is_empty() || minified.ends_with(['\n', ',', '[']) => {}
            TokenKind::Newline => minified.push('\n'),
            _ => minified += &text[token.span().start()..token.span().end()],
        }
    }
    minified
}
