//! Checks that a surface shader does a bounded amount of work, and writes it out for the driver.
//!
//! Three rules bound the work. A function can call only those above it, so nothing recurses. The
//! only loop is a `for` between fixed numbers, which is given a counter that the shader cannot
//! name, and so cannot set back. And the steps of all loops and calls count towards a limit.

use std::collections::BTreeMap;

use super::tokens::{Token, TokenKind, Tokens};
use super::{OWN_NAME_PREFIX, Refusal, parameters};
use crate::content::effects::{EffectParameter, SURFACE_SHADER_ID};
use crate::content::reader::{Span, format_thousands, nearest_choice};

/// The most steps that a shader may take for one pixel. Each word, number and symbol is a step.
const MAX_STEPS: u64 = 5000;
const MAX_PARAMETERS: usize = 16;
/// Drivers parse brackets by recursion, and have no limit of their own.
const MAX_NESTING: usize = 32;
const MAX_WORD_LENGTH: usize = 64;

const ENTRY_POINT: &str = "surface";
const FORBIDDEN_WORDS: &str =
    "while do goto switch discard struct uniform varying attribute invariant precision layout";
/// What may come before a `(`, other than the shader's own functions: keywords, constructors, the
/// functions of GLSL ES 1.00 that only calculate, and those of `shaders/lib/surface-point.glsl`.
const CALLABLE_WORDS: &str = "if else return \
    float int bool vec2 vec3 vec4 ivec2 ivec3 ivec4 bvec2 bvec3 bvec4 mat2 mat3 mat4 \
    radians degrees sin cos tan asin acos atan pow exp log exp2 log2 sqrt inversesqrt abs sign \
    floor ceil fract mod min max clamp mix step smoothstep length distance dot cross normalize \
    faceforward reflect refract lessThan lessThanEqual greaterThan greaterThanEqual equal \
    notEqual any all not dFdx dFdy fwidth \
    noise";
const LOOP_HELP: &str = "write `for (int i = 0; i < 4; i++) { … }`, with numbers and with braces";

/// Something that the shader has declared at its top level.
struct Declared {
    /// The name that the driver is given for it.
    new_name: String,
    /// The steps that a call takes, if it is a function.
    steps: Option<u64>,
    /// Its value, if it is a constant that is a plain number.
    number: Option<f64>,
}

struct Rewriter<'a> {
    tokens: Tokens<'a>,
    declared: BTreeMap<&'a str, Declared>,
    parameters: Vec<EffectParameter>,
    code: String,
    line_index: usize,
    last_text: &'a str,
}

/// Returns the code for the driver, and the parameters.
pub fn rewrite(tokens: Tokens<'_>) -> Result<(String, Vec<EffectParameter>), Refusal> {
    let mut rewriter = Rewriter {
        tokens,
        declared: BTreeMap::new(),
        parameters: Vec::new(),
        code: String::new(),
        line_index: 0,
        last_text: "",
    };
    while !rewriter.tokens.is_finished() {
        rewriter.declaration()?;
    }
    if rewriter.declared.get(ENTRY_POINT).is_none_or(|it| it.steps.is_none()) {
        let help = "write `vec3 surface(SurfacePoint point) { return point.color; }`";
        return Err(Refusal::new(Span::default(), "this shader has no function `surface`", help));
    }
    Ok((rewriter.code, rewriter.parameters))
}

impl<'a> Rewriter<'a> {
    fn declaration(&mut self) -> Result<(), Refusal> {
        let first = self.tokens.next()?;
        match first.text {
            ";" => Ok(()),
            "uniform" => self.parameter(first),
            "const" => self.constant(first),
            _ if first.kind == TokenKind::Word && self.tokens.peek(1) == "(" => {
                self.function(first)
            }
            _ => Err(Refusal::new(
                first.span,
                "this is not a function, a `const` or a `uniform`",
                "a surface shader has only those at its top level",
            )),
        }
    }

    fn parameter(&mut self, keyword: Token<'a>) -> Result<(), Refusal> {
        let (name, parameter) = parameters::read(keyword, &mut self.tokens)?;
        if self.parameters.len() == MAX_PARAMETERS {
            let message = format!("a shader can have at most {MAX_PARAMETERS} parameters");
            return Err(Refusal::new(name.span, message, "make some of them `const`"));
        }
        // A level names a parameter in any letter case, so `heat` and `Heat` would be one.
        if self.parameters.iter().any(|other| other.key == parameter.key) {
            return Err(already_declared(name));
        }
        self.declare(
            name,
            Declared { new_name: parameter.key.clone(), steps: None, number: None },
        )?;
        self.parameters.push(parameter);
        Ok(())
    }

    fn constant(&mut self, keyword: Token<'a>) -> Result<(), Refusal> {
        let (type_name, name) = (self.tokens.next()?, self.tokens.next()?);
        let is_plain_number = (self.tokens.peek(0), self.tokens.peek(2)) == ("=", ";");
        let number = self.tokens.peek(1).parse().ok().filter(|_| is_plain_number);
        self.declare(name, Declared { new_name: own_name(name), steps: None, number })?;
        [keyword, type_name, name].into_iter().try_for_each(|token| self.copy(token))?;
        self.copy_until(";", name).map(drop)
    }

    fn function(&mut self, return_type: Token<'a>) -> Result<(), Refusal> {
        let name = self.tokens.next()?;
        self.copy(return_type)?;
        self.write(name, &own_name(name));
        let steps = Some(self.copy_until("}", name)?);
        self.declare(name, Declared { new_name: own_name(name), steps, number: None })
    }

    fn declare(&mut self, name: Token<'a>, declared: Declared) -> Result<(), Refusal> {
        if name.kind != TokenKind::Word {
            return Err(Refusal::new(name.span, "this is not a name", "start it with a letter"));
        }
        check_word(name)?;
        match self.declared.insert(name.text, declared) {
            Some(_) => Err(already_declared(name)),
            None => Ok(()),
        }
    }

    /// Copies the rest of the declaration of `name`, which ends at `end` outside any brackets.
    /// Returns the steps that it takes.
    fn copy_until(&mut self, end: &str, name: Token<'a>) -> Result<u64, Refusal> {
        // For each open bracket: what closes it, and how many times its contents are run.
        let mut open: Vec<(&str, u64)> = Vec::new();
        let mut steps: u64 = 0;
        loop {
            let token = self.tokens.next()?;
            let runs = open.last().map_or(1, |(_, runs)| *runs);
            let mut token_steps = 1;
            match token.text {
                "for" if !open.is_empty() => {
                    let count = self.loop_header(token, open.len())?;
                    open.push(("}", runs.saturating_mul(count)));
                }
                "(" => open.push((")", runs)),
                "{" if end == "}" => open.push(("}", runs)),
                ")" | "}" if open.pop().is_some_and(|(closer, _)| closer == token.text) => {}
                ";" if !open.is_empty() || end == ";" => {}
                ")" | "}" | "{" | ";" | "for" => {
                    let help = "check the brackets, and give each function its body";
                    let message = format!("this `{}` is out of place", token.text);
                    return Err(Refusal::new(token.span, message, help));
                }
                _ if token.kind == TokenKind::Word && self.tokens.peek(0) == "(" => {
                    check_word(token)?;
                    token_steps += self.steps_of_call(token, name)?;
                }
                _ => {}
            }
            if token.text != "for" {
                self.copy(token)?;
            }

            steps = steps.saturating_add(runs.saturating_mul(token_steps));
            check_limits(token, steps, open.len())?;
            if open.is_empty() && token.text == end {
                return Ok(steps);
            }
        }
    }

    fn steps_of_call(&self, callee: Token<'a>, caller: Token<'a>) -> Result<u64, Refusal> {
        if callee.text == caller.text {
            let message = "a function cannot call itself";
            return Err(Refusal::new(callee.span, message, "use a `for` loop"));
        }
        let own_steps = self.declared.get(callee.text).and_then(|it| it.steps);
        let built_in_steps = has_word(CALLABLE_WORDS, callee.text).then_some(0);
        // A method's name is not renamed, so it must not be taken for one of the shader's own.
        own_steps.or(built_in_steps).filter(|_| self.last_text != ".").ok_or_else(|| {
            let known = CALLABLE_WORDS.split(' ').chain(self.declared.keys().copied());
            let help = match nearest_choice(callee.text, known) {
                Some(nearest) => format!("did you mean `{nearest}`? If not, define it further up"),
                None => "define it further up the file".to_owned(),
            };
            Refusal::new(callee.span, format!("there is no function `{}`", callee.text), help)
        })
    }

    /// Reads a loop's header and its `{`, writes a safe one in its place, and returns how many
    /// times the loop runs. `depth` gives each of several nested loops a counter of its own.
    fn loop_header(&mut self, keyword: Token<'a>, depth: usize) -> Result<u64, Refusal> {
        let Some(LoopHeader { type_name, variable, first, step, count }) = self.read_loop_header()
        else {
            let message = "a loop must count up between two fixed numbers";
            return Err(Refusal::new(keyword.span, message, LOOP_HELP));
        };
        if !self.tokens.skip("{") {
            return Err(Refusal::new(keyword.span, "a loop's body has to be in braces", LOOP_HELP));
        }
        check_word(variable)?;
        let counter = format!("{OWN_NAME_PREFIX}{depth}");
        let count = count.min(MAX_STEPS + 1);
        let header = format!(
            "for (int {counter} = 0; {counter} < {count}; {counter}++) {{ \
             {type_name} {} = {type_name}({first:?} + float({counter}) * {step:?});",
            self.renamed(variable)
        );
        self.write(keyword, &header);
        // Even a loop that never runs has to be compiled.
        Ok(count.max(1))
    }

    fn read_loop_header(&mut self) -> Option<LoopHeader<'a>> {
        let expect = |tokens: &mut Tokens<'_>, text: &str| tokens.skip(text).then_some(());
        expect(&mut self.tokens, "(")?;
        let type_name = ["int", "float"].into_iter().find(|name| self.tokens.skip(name))?;
        let variable = self.tokens.next().ok().filter(|token| token.kind == TokenKind::Word)?;
        expect(&mut self.tokens, "=")?;
        let first = self.fixed_number()?;
        expect(&mut self.tokens, ";")?;
        expect(&mut self.tokens, variable.text)?;
        let comparison = ["<", "<="].into_iter().find(|symbol| self.tokens.skip(symbol))?;
        let end = self.fixed_number()?;
        expect(&mut self.tokens, ";")?;

        let is_prefix_increment = self.tokens.skip("++");
        expect(&mut self.tokens, variable.text)?;
        let step = if is_prefix_increment || self.tokens.skip("++") {
            1.0
        } else {
            expect(&mut self.tokens, "+=")?;
            self.fixed_number().filter(|step| *step > 0.0)?
        };
        expect(&mut self.tokens, ")")?;

        // The slack keeps 0.3 / 0.1 from counting as just under 3.
        const SLACK: f64 = 1e-9;
        let span = (end - first) / step;
        let count =
            if comparison == "<" { (span - SLACK).ceil() } else { (span + SLACK).floor() + 1.0 };
        Some(LoopHeader { type_name, variable, first, step, count: count as u64 })
    }

    /// Reads a number, or the name of a constant that is one.
    fn fixed_number(&mut self) -> Option<f64> {
        let constant = self.declared.get(self.tokens.peek(0)).and_then(|it| it.number);
        if constant.is_some() {
            self.tokens.next().ok()?;
        }
        constant.or_else(|| self.tokens.number()).filter(|number| number.is_finite())
    }

    fn renamed(&self, word: Token<'a>) -> &str {
        let declared = self.declared.get(word.text).filter(|_| self.last_text != ".");
        declared.map_or(word.text, |declared| &declared.new_name)
    }

    fn copy(&mut self, token: Token<'a>) -> Result<(), Refusal> {
        check_word(token)?;
        let text = self.renamed(token).to_owned();
        self.write(token, &text);
        Ok(())
    }

    /// Writes `text` on the line that `token` is on. A space after it keeps it from joining with
    /// the next into something that has not been checked.
    fn write(&mut self, token: Token<'a>, text: &str) {
        self.code += &"\n".repeat(token.line_index - self.line_index);
        self.code += text;
        self.code.push(' ');
        self.line_index = token.line_index;
        self.last_text = token.text;
    }
}

struct LoopHeader<'a> {
    type_name: &'static str,
    variable: Token<'a>,
    first: f64,
    step: f64,
    count: u64,
}

fn own_name(name: Token<'_>) -> String {
    format!("{OWN_NAME_PREFIX}{}", name.text)
}

fn has_word(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn check_word(token: Token<'_>) -> Result<(), Refusal> {
    let Token { text, span, .. } = token;
    if has_word(FORBIDDEN_WORDS, text) {
        let help = if matches!(text, "while" | "do") { LOOP_HELP } else { "remove it" };
        return Err(Refusal::new(span, format!("a surface shader cannot use `{text}` here"), help));
    }
    if text.len() > MAX_WORD_LENGTH {
        return Err(Refusal::new(span, "this word is too long", "shorten it"));
    }
    let parameter_prefix = format!("{SURFACE_SHADER_ID}_");
    let reserved = ["gl_", "_", OWN_NAME_PREFIX, &parameter_prefix];
    if let Some(prefix) = reserved.iter().find(|prefix| text.starts_with(**prefix)) {
        let message = format!("a surface shader cannot use a name that starts with `{prefix}`");
        return Err(Refusal::new(span, message, "take what it needs from its `SurfacePoint`"));
    }
    Ok(())
}

fn check_limits(token: Token<'_>, steps: u64, depth: usize) -> Result<(), Refusal> {
    if steps > MAX_STEPS {
        let limit = format_thousands(MAX_STEPS);
        let message = format!("by here, a pixel takes more than the limit of {limit} steps");
        return Err(Refusal::new(token.span, message, "loop fewer times, or do less in each"));
    }
    if depth > MAX_NESTING {
        let message = format!("brackets are nested more than the limit of {MAX_NESTING} deep");
        return Err(Refusal::new(token.span, message, "work out the inner parts first"));
    }
    Ok(())
}

fn already_declared(name: Token<'_>) -> Refusal {
    Refusal::new(name.span, format!("`{}` is declared twice", name.text), "rename one of them")
}
