//! Preprocesses a shader file into the text that is given to the graphics driver.
//!
//! The text starts with a generated prelude, which has the GLSL version and the `#define`s. Each
//! `#include`, which GLSL itself lacks, is replaced by the file that it names. The origin of every
//! line is recorded so that errors can point into the right file. `#line` directives cannot do that
//! job, because drivers ignore the file number in them.

use macroquad::miniquad::ShaderType;

use super::constants::glsl_defines;
use super::driver_log;
use crate::content::AssetFiles;
use crate::content::reader::{DiagnosticReport, Problems, SourceFile, Span, suggest_choices};
use crate::content::surface_shader::SurfaceShader;

/// The paths of shaders and of their includes are relative to this folder of the assets.
const SHADER_FOLDER: &str = "shaders/";

/// A version of GLSL that shaders can be compiled as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    /// GLSL ES 1.00, in which the files are written. WebGL 1 and most desktop drivers accept it.
    Es100,
    /// GLSL 1.50, for the OpenGL core profile on macOS, which does not accept the other.
    Core150,
}

impl Dialect {
    /// The dialect for the platform that the game is built for.
    pub const NATIVE: Self = if cfg!(target_os = "macos") { Self::Core150 } else { Self::Es100 };

    /// Returns the lines that select this dialect, and map the keywords of GLSL ES 1.00 onto it.
    fn header_lines(self, stage: ShaderType) -> &'static [&'static str] {
        match (self, stage) {
            (Self::Es100, ShaderType::Vertex) => &["#version 100", "precision highp float;"],
            (Self::Es100, ShaderType::Fragment) => &[
                "#version 100",
                "#extension GL_OES_standard_derivatives : enable",
                "precision highp float;",
            ],
            (Self::Core150, ShaderType::Vertex) => &[
                "#version 150",
                "#define attribute in",
                "#define varying out",
                "#define texture2D texture",
            ],
            (Self::Core150, ShaderType::Fragment) => &[
                "#version 150",
                "#define varying in",
                "#define texture2D texture",
                "out vec4 fragment_color;",
            ],
        }
    }
}

/// Where a line of a preprocessed shader came from. The default is the start of the main file.
#[derive(Clone, Copy, Default)]
pub struct LineOrigin {
    /// An index into [`PreprocessedShader::source_files`].
    file_index: usize,
    /// The bytes of that file that hold the line, without the white space at either end.
    span: Span,
}

/// An error on one line of a shader.
pub struct ShaderProblem {
    pub origin: LineOrigin,
    pub message: String,
    /// Advice on how to fix the error.
    pub help: String,
}

/// The complete text of one vertex or fragment shader, and the way back from it to the files.
pub struct PreprocessedShader {
    pub code: String,
    prelude_line_count: usize,
    /// The main file, followed by the files that it includes.
    source_files: Vec<SourceFile>,
    /// The origin of each line of `code` after the prelude.
    line_origins: Vec<LineOrigin>,
}

impl PreprocessedShader {
    /// Reads the shader at `path` in the `shaders` folder, with each name in `defines` defined.
    pub fn read(
        path: &str,
        stage: ShaderType,
        defines: &[&str],
        dialect: Dialect,
        files: &AssetFiles,
    ) -> Result<Self, DiagnosticReport> {
        Self::with_prelude(stage, defines, dialect).ending_with(path, dialect, files)
    }

    /// Reads the fragment shader at `path`, with a level's own surface shader in front of it.
    pub fn read_with_surface(
        path: &str,
        surface: &SurfaceShader,
        dialect: Dialect,
        files: &AssetFiles,
    ) -> Result<Self, DiagnosticReport> {
        let mut shader = Self::with_prelude(ShaderType::Fragment, &["OWN_SURFACE"], dialect);
        // The level's file is listed first, so that an error with no line is shown against it.
        shader.source_files.push(surface.source.clone());
        shader.append_file("lib/surface-point.glsl", files)?;
        for parameter in &surface.parameters {
            let glsl_type = ["float", "vec2", "vec3"][parameter.default.components().len() - 1];
            let declaration = format!("uniform {glsl_type} {};", parameter.key);
            shader.append_line(&declaration, LineOrigin::default());
        }
        for (line, (_, span)) in surface.code.lines().zip(trimmed_lines(&surface.source.text)) {
            shader.append_line(line, LineOrigin { file_index: 0, span });
        }
        shader.ending_with(path, dialect, files)
    }

    fn with_prelude(stage: ShaderType, defines: &[&str], dialect: Dialect) -> Self {
        let mut prelude = dialect.header_lines(stage).join("\n") + "\n";
        prelude += &glsl_defines();
        for name in defines {
            prelude += &format!("#define {name}\n");
        }

        Self {
            prelude_line_count: prelude.lines().count(),
            code: prelude,
            source_files: Vec::new(),
            line_origins: Vec::new(),
        }
    }

    fn ending_with(
        mut self,
        path: &str,
        dialect: Dialect,
        files: &AssetFiles,
    ) -> Result<Self, DiagnosticReport> {
        self.append_file(path, files)?;
        if dialect == Dialect::Core150 {
            // The prelude cannot do this with a macro, because names starting `gl_` are reserved.
            self.code = self.code.replace("gl_FragColor", "fragment_color");
        }
        Ok(self)
    }

    /// Appends a file with its includes expanded. A file that is already part of the shader is
    /// skipped, so files need no include guards.
    fn append_file(&mut self, path: &str, files: &AssetFiles) -> Result<(), DiagnosticReport> {
        let file = files.source(&format!("{SHADER_FOLDER}{path}"))?;
        if self.source_files.iter().any(|included| included.name == file.name) {
            return Ok(());
        }
        let file_index = self.source_files.len();
        self.source_files.push(file.clone());

        for (line, span) in trimmed_lines(&file.text) {
            let origin = LineOrigin { file_index, span };
            if let Some(argument) = line.trim_start().strip_prefix("#include") {
                let path_in_quotes = argument.split('"').nth(1).unwrap_or_default();
                self.append_include(path_in_quotes, origin, files)?;
            } else {
                self.append_line(line, origin);
            }
        }
        Ok(())
    }

    /// Appends the file that the `#include` at `origin` names, or reports that it does not exist.
    fn append_include(
        &mut self,
        path: &str,
        origin: LineOrigin,
        files: &AssetFiles,
    ) -> Result<(), DiagnosticReport> {
        if files.contains(&format!("{SHADER_FOLDER}{path}")) {
            return self.append_file(path, files);
        }
        let library_paths = files
            .paths()
            .filter_map(|asset_path| asset_path.strip_prefix(SHADER_FOLDER))
            .filter(|shader_path| shader_path.starts_with("lib/"));
        Err(self.report([ShaderProblem {
            origin,
            message: format!("there is no `{path}` to include"),
            help: suggest_choices(path, library_paths),
        }]))
    }

    fn append_line(&mut self, line: &str, origin: LineOrigin) {
        // Some drivers reject anything but ASCII, even in a comment.
        let to_ascii = |character: char| if character.is_ascii() { character } else { '?' };
        self.code.extend(line.chars().map(to_ascii));
        self.code.push('\n');
        self.line_origins.push(origin);
    }

    /// Returns the lines after the prelude, each with its origin.
    pub fn lines(&self) -> impl Iterator<Item = (&str, LineOrigin)> {
        self.code.lines().skip(self.prelude_line_count).zip(self.line_origins.iter().copied())
    }

    /// Turns `errors` into diagnostics that point into the files that their lines came from.
    pub fn report(&self, errors: impl IntoIterator<Item = ShaderProblem>) -> DiagnosticReport {
        let results = errors.into_iter().map(|ShaderProblem { origin, message, help }| {
            let mut problems = Problems::default();
            problems.error(origin.span, message, help);
            Err(problems.into_report(&self.source_files[origin.file_index]))
        });
        DiagnosticReport::merge_results(results).err().unwrap_or_default()
    }

    /// Turns the log of a failed compile into diagnostics. If none of its errors can be traced to
    /// a line, the whole log is reported at the start of the main file.
    pub fn report_driver_log(&self, log: &str) -> DiagnosticReport {
        let problem_at = |origin: LineOrigin, message: &str| ShaderProblem {
            origin,
            message: message.to_owned(),
            help: "shaders are GLSL ES 1.00".to_owned(),
        };
        let mut problems = Vec::new();
        for error in driver_log::parse_errors(log) {
            if let Some(origin) = self.origin_of_line(error.line_number) {
                problems.push(problem_at(origin, error.message));
            }
        }
        if problems.is_empty() {
            let log_on_one_line = log.trim_matches(['\0', '\n']).replace('\n', " ");
            problems.push(problem_at(LineOrigin::default(), &log_on_one_line));
        }
        self.report(problems)
    }

    /// Returns the origin of a line of `code`, counting from 1, or `None` if it is in the prelude.
    fn origin_of_line(&self, line_number: usize) -> Option<LineOrigin> {
        let index = line_number.checked_sub(self.prelude_line_count + 1)?;
        // A driver may report an unexpected end of file on the line after the last.
        self.line_origins.get(index).or(self.line_origins.last()).copied()
    }
}

/// Returns each line without the space at its end, and the span of it that is not its indent.
fn trimmed_lines(text: &str) -> impl Iterator<Item = (&str, Span)> {
    text.split_inclusive('\n').scan(0, |line_start, line_with_ending| {
        let line = line_with_ending.trim_end();
        let line_end = *line_start + line.len();
        *line_start += line_with_ending.len();
        Some((line, Span::from(line_end - line.trim_start().len()..line_end)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_in_an_included_file_is_traced_to_it_from_every_log_format() {
        let mut files = AssetFiles::default();
        for (path, text) in [
            ("shaders/a.frag", "// a\n#include \"lib/b.glsl\"\nvoid main() {}"),
            ("shaders/lib/b.glsl", "// b\r\n  oops;\r\n"),
        ] {
            files.insert(path.into(), path.into(), text.as_bytes().into());
        }
        let stage = ShaderType::Fragment;
        let shader =
            PreprocessedShader::read("a.frag", stage, &["X"], Dialect::Es100, &files).unwrap();
        let line_number = shader.code.lines().position(|line| line == "  oops;").unwrap() + 1;

        let mesa_log = format!("0:{line_number}(3): error: undeclared");
        let nvidia_log = format!("0({line_number}) : error C1008: undeclared");
        let apple_log = format!("ERROR: 0:{line_number}: undeclared");
        for log in [mesa_log, nvidia_log, apple_log] {
            let diagnostic = &shader.report_driver_log(&log).diagnostics[0];
            let location = (diagnostic.file.as_str(), diagnostic.line, diagnostic.column);
            assert_eq!(location, ("shaders/lib/b.glsl", 2, 3), "{log}");
            assert!(diagnostic.message.ends_with("undeclared"));
        }
    }
}
