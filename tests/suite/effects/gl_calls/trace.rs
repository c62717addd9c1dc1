//! Reads the text that `apitrace dump` prints.

/// One line of a dump, such as `12 glBindBuffer(target = GL_ARRAY_BUFFER, buffer = 3)`.
#[derive(Clone, Copy)]
pub struct GlCall<'a> {
    /// The whole line, which starts with the call's number in the trace.
    pub line: &'a str,
    /// The function's name, without the suffix of any extension that it came from.
    pub function: &'a str,
    arguments: &'a str,
}

impl<'a> GlCall<'a> {
    /// Returns `None` if the line is not a call.
    fn parse(line: &'a str) -> Option<Self> {
        let (number, call) = line.split_once(' ')?;
        number.parse::<u64>().ok()?;
        let (function, rest) = call.split_once('(')?;
        let (arguments, _return_value) = rest.rsplit_once(')')?;
        let function = ["ARB", "EXT", "OES"]
            .iter()
            .find_map(|suffix| function.strip_suffix(suffix))
            .unwrap_or(function);
        Some(Self { line, function, arguments })
    }

    /// The value of the argument called `name`, which must be a number, a constant or flags.
    pub fn argument(&self, name: &str) -> &'a str {
        self.arguments
            .split(", ")
            .find_map(|argument| argument.strip_prefix(name)?.strip_prefix(" = "))
            .unwrap_or_else(|| panic!("no argument `{name}` in `{}`", self.line))
    }

    pub fn number_argument(&self, name: &str) -> u32 {
        let value = self.argument(name);
        value.parse().unwrap_or_else(|_| panic!("`{name}` is not a number in `{}`", self.line))
    }

    pub fn ends_frame(&self) -> bool {
        self.function.ends_with("SwapBuffers")
    }

    pub fn is_draw(&self) -> bool {
        self.function.contains("DrawArrays") || self.is_indexed_draw()
    }

    /// Whether this is a draw that reads the element buffer.
    pub fn is_indexed_draw(&self) -> bool {
        self.function.contains("DrawElements") || self.function.contains("DrawRangeElements")
    }
}

/// The calls in a dump, in order. Comments and blank lines are skipped.
pub fn parse_dump(dump: &str) -> Vec<GlCall<'_>> {
    dump.lines().map(str::trim).filter_map(GlCall::parse).collect()
}
