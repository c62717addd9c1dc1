//! A shader's full text: a prelude for the platform, and its includes written out. It remembers
//! where each line came from, because drivers ignore the file number in `#line`.

use macroquad::miniquad::ShaderType;

use super::constants::glsl_defines;
use crate::content::AssetFiles;
use crate::content::reader::{DiagnosticReport, Problems, SourceFile, Span, suggest_choices};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    /// The language that the files are written in: desktop OpenGL and WebGL1.
    Es100,
    /// macOS, whose core profile takes nothing older.
    Core150,
}

impl Dialect {
    pub const NATIVE: Self = if cfg!(target_os = "macos") { Self::Core150 } else { Self::Es100 };

    fn prelude(self, stage: ShaderType) -> &'static str {
        match (self, stage) {
            (Self::Es100, ShaderType::Vertex) => "#version 100\nprecision highp float;\n",
            (Self::Es100, ShaderType::Fragment) => {
                "#version 100\n#extension GL_OES_standard_derivatives : enable\nprecision highp float;\n"
            }
            (Self::Core150, ShaderType::Vertex) => {
                "#version 150\n#define attribute in\n#define varying out\n#define texture2D texture\n"
            }
            (Self::Core150, ShaderType::Fragment) => {
                "#version 150\n#define varying in\n#define texture2D texture\nout vec4 fragment_color;\n"
            }
        }
    }
}

/// Where a line of a preprocessed shader came from.
#[derive(Clone, Copy, Default)]
pub struct LineOrigin {
    /// An index into the shader's sources. The shader's own file is the first.
    source_index: usize,
    span: Span,
}

/// A mistake in a shader.
pub struct ShaderProblem {
    pub origin: LineOrigin,
    pub message: String,
    pub help: String,
}

pub struct PreprocessedShader {
    pub code: String,
    prelude_lines: usize,
    /// The file itself, then what it includes.
    sources: Vec<SourceFile>,
    /// For each line after the prelude, its source and its place there.
    origins: Vec<LineOrigin>,
}

impl PreprocessedShader {
    /// `path` is from the `shaders` folder, as are includes. A file is included once at most.
    pub fn read(
        path: &str,
        stage: ShaderType,
        defines: &[&str],
        dialect: Dialect,
        files: &AssetFiles,
    ) -> Result<Self, DiagnosticReport> {
        let mut code = dialect.prelude(stage).to_owned() + &glsl_defines();
        defines.iter().for_each(|name| code += &format!("#define {name}\n"));
        let mut text = Self {
            prelude_lines: code.lines().count(),
            code,
            sources: Vec::new(),
            origins: Vec::new(),
        };
        text.include(&format!("shaders/{path}"), files)?;
        if dialect == Dialect::Core150 {
            // Names that start with gl_ cannot be macros.
            text.code = text.code.replace("gl_FragColor", "fragment_color");
        }
        Ok(text)
    }

    fn include(&mut self, path: &str, files: &AssetFiles) -> Result<(), DiagnosticReport> {
        let source = files.source(path)?;
        if self.sources.iter().any(|known| known.name == source.name) {
            return Ok(());
        }
        let index = self.sources.len();
        self.sources.push(source.clone());
        let mut start = 0;
        for whole_line in source.text.split_inclusive('\n') {
            let line = whole_line.trim_end();
            let span = Span::from(start + line.len() - line.trim_start().len()..start + line.len());
            let origin = LineOrigin { source_index: index, span };
            start += whole_line.len();
            if let Some(name) = line.trim_start().strip_prefix("#include") {
                let name = name.split('"').nth(1).unwrap_or_default();
                if !files.contains(&format!("shaders/{name}")) {
                    let known = files
                        .paths()
                        .filter_map(|path| path.strip_prefix("shaders/"))
                        .filter(|it| it.starts_with("lib/"));
                    return Err(self.report([ShaderProblem {
                        origin,
                        message: format!("there is no `{name}` to include"),
                        help: suggest_choices(name, known),
                    }]));
                }
                self.include(&format!("shaders/{name}"), files)?;
            } else {
                // Some drivers refuse anything but ASCII, even in a comment.
                self.code.extend(
                    line.chars()
                        .map(|character| if character.is_ascii() { character } else { '?' }),
                );
                self.code.push('\n');
                self.origins.push(origin);
            }
        }
        Ok(())
    }

    /// The lines after the prelude, each with its origin.
    pub fn lines(&self) -> impl Iterator<Item = (&str, LineOrigin)> {
        self.code.lines().skip(self.prelude_lines).zip(self.origins.iter().copied())
    }

    /// Errors, each given as its origin, message and help.
    pub fn report(&self, errors: impl IntoIterator<Item = ShaderProblem>) -> DiagnosticReport {
        let reports = errors.into_iter().map(|ShaderProblem { origin, message, help }| {
            let mut problems = Problems::default();
            problems.error(origin.span, message, help);
            Err(problems.into_report(&self.sources[origin.source_index]))
        });
        DiagnosticReport::merge_results(reports).err().unwrap_or_default()
    }

    /// The driver's log, with each error at its own file and line.
    pub fn report_driver_log(&self, log: &str) -> DiagnosticReport {
        let help = || "shaders are GLSL ES 1.00".to_owned();
        let located = log
            .lines()
            .filter(|line| !line.to_lowercase().contains("warning"))
            .filter_map(|line| {
                let (number, message) = split_log_line(line)?;
                let origin = self
                    .origins
                    .get(number.checked_sub(self.prelude_lines + 1)?)
                    .or(self.origins.last())?;
                Some(ShaderProblem { origin: *origin, message: message.to_owned(), help: help() })
            });
        let mut errors: Vec<_> = located.collect();
        if errors.is_empty() {
            errors.push(ShaderProblem {
                origin: LineOrigin::default(),
                message: log.trim_matches(['\0', '\n']).replace('\n', " "),
                help: help(),
            });
        }
        self.report(errors)
    }
}

/// The line number and the message. Mesa writes `0:12(3): error: …`, NVIDIA `0(12) : error C1008: …`,
/// and Apple and browsers `ERROR: 0:12: …`.
fn split_log_line(line: &str) -> Option<(usize, &str)> {
    let rest = line.trim_start_matches("ERROR: ").strip_prefix('0')?.strip_prefix([':', '('])?;
    let number = rest[..rest.find(|character: char| !character.is_ascii_digit())?].parse().ok()?;
    let (_, message) = rest.split_once(": ")?;
    Some((number, message.trim_start_matches("error: ").trim_end_matches('\0')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_drivers_log_is_traced_to_the_included_file() {
        let mut files = AssetFiles::default();
        for (path, text) in [
            ("shaders/a.frag", "// a\n#include \"lib/b.glsl\"\nvoid main() {}"),
            ("shaders/lib/b.glsl", "// b\r\n  oops;\r\n"),
        ] {
            files.insert(path.into(), path.into(), text.as_bytes().into());
        }
        let text = PreprocessedShader::read(
            "a.frag",
            ShaderType::Fragment,
            &["X"],
            Dialect::Es100,
            &files,
        )
        .unwrap();
        let line = text.code.lines().position(|line| line == "  oops;").unwrap() + 1;
        let logs = [
            format!("0:{line}(3): error: no"),
            format!("0({line}) : error C1008: no"),
            format!("ERROR: 0:{line}: no"),
        ];
        for log in &logs {
            let found = &text.report_driver_log(log).diagnostics[0];
            assert_eq!(
                (found.file.as_str(), found.line, found.column),
                ("shaders/lib/b.glsl", 2, 3),
                "{log}"
            );
            assert!(found.message.ends_with("no"));
        }
    }
}
