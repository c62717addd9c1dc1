//! Splits a surface shader into words, numbers and symbols, and steps through them.

use super::Refusal;
use crate::content::reader::Span;

/// These are each one token. Any other symbol is a token by itself.
const PAIRS: [&str; 13] =
    ["++", "--", "+=", "-=", "*=", "/=", "<=", ">=", "==", "!=", "&&", "||", "^^"];
const SYMBOLS: &str = "(){},;.+-*/<>=!?:";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Word,
    Number(f64),
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub span: Span,
    /// The number of line breaks before it in the file.
    pub line_index: usize,
}

pub struct Tokens<'a> {
    text: &'a str,
    all: Vec<Token<'a>>,
    next_index: usize,
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str) -> Result<Self, Refusal> {
        let mut all = Vec::new();
        let (mut start, mut line_index) = (0, 0);
        while let Some(first) = text[start..].chars().next() {
            let rest = &text[start..];
            let (length, kind) = measure(rest, first).map_err(|(message, help)| {
                Refusal::new((start..start + first.len_utf8()).into(), message, help)
            })?;
            let span = Span::from(start..start + length);
            all.extend(kind.map(|kind| Token { kind, text: &rest[..length], span, line_index }));
            line_index += rest[..length].matches('\n').count();
            start += length;
        }
        Ok(Self { text, all, next_index: 0 })
    }

    pub fn is_finished(&self) -> bool {
        self.next_index == self.all.len()
    }

    /// Returns the text of the token that is `count` after the next one, or "" past the end.
    pub fn peek(&self, count: usize) -> &'a str {
        self.all.get(self.next_index + count).map_or("", |token| token.text)
    }

    pub fn next(&mut self) -> Result<Token<'a>, Refusal> {
        let Some(token) = self.all.get(self.next_index) else {
            let span = self.all.last().map(|last| last.span).unwrap_or_default();
            return Err(Refusal::new(span, "the shader ends too soon", "a `}` or `;` is missing"));
        };
        self.next_index += 1;
        Ok(*token)
    }

    /// Steps over the next token if it is `text`, and returns whether it was.
    pub fn skip(&mut self, text: &str) -> bool {
        let is_next = self.peek(0) == text;
        self.next_index += usize::from(is_next);
        is_next
    }

    /// Steps over a number, which may have a sign.
    pub fn number(&mut self) -> Option<f64> {
        let sign = if self.skip("-") { -1.0 } else { 1.0 };
        let TokenKind::Number(number) = self.all.get(self.next_index)?.kind else { return None };
        self.next_index += 1;
        Some(sign * number)
    }

    /// Returns the text of a `//` comment that follows the last token on its line.
    pub fn trailing_comment(&self) -> &'a str {
        let end = self.all[..self.next_index].last().map_or(0, |token| token.span.end);
        let rest_of_line = self.text[end..].lines().next().unwrap_or_default();
        rest_of_line.trim_start().strip_prefix("//").unwrap_or_default().trim()
    }
}

/// What is wrong, and how to mend it.
type Mistake = (&'static str, &'static str);

/// Returns the length of what `text` starts with, and its kind unless it is space or a comment.
fn measure(text: &str, first: char) -> Result<(usize, Option<TokenKind>), Mistake> {
    let length_while = |from: usize, is_part: fn(char) -> bool| {
        from + text[from..].find(|letter| !is_part(letter)).unwrap_or(text.len() - from)
    };
    let starts_with_digit = |text: &str| text.starts_with(|letter: char| letter.is_ascii_digit());

    if first.is_whitespace() {
        Ok((first.len_utf8(), None))
    } else if text.starts_with("//") {
        Ok((length_while(0, |letter| !matches!(letter, '\n' | '\r')), None))
    } else if let Some(comment) = text.strip_prefix("/*") {
        let length = comment.find("*/").ok_or(("this comment never ends", "end it with `*/`"))?;
        Ok((length + "/**/".len(), None))
    } else if starts_with_digit(text.strip_prefix('.').unwrap_or(text)) {
        let is_part = |letter: char| letter.is_ascii_alphanumeric() || letter == '.';
        let mut length = length_while(0, is_part);
        if text[..length].ends_with(['e', 'E']) && text[length..].starts_with(['+', '-']) {
            length = length_while(length + 1, is_part);
        }
        let number = text[..length].parse().ok().filter(|number: &f64| number.is_finite());
        let number = number.ok_or(("this is not a number", "write it as `2` or `0.5`"))?;
        Ok((length, Some(TokenKind::Number(number))))
    } else if first.is_ascii_alphabetic() || first == '_' {
        let length = length_while(0, |letter| letter.is_ascii_alphanumeric() || letter == '_');
        Ok((length, Some(TokenKind::Word)))
    } else if let Some(pair) = PAIRS.iter().find(|pair| text.starts_with(**pair)) {
        Ok((pair.len(), Some(TokenKind::Symbol)))
    } else if SYMBOLS.contains(first) {
        Ok((1, Some(TokenKind::Symbol)))
    } else {
        Err(match first {
            '#' => ("a surface shader cannot use `#`", "remove the line, or use a `const`"),
            '[' | ']' => ("a surface shader cannot use arrays", "use vectors, and `.x` or `.y`"),
            '%' => ("GLSL ES 1.00 has no `%`", "use `mod(a, b)`"),
            _ => ("this character means nothing in a shader", "remove it"),
        })
    }
}
