fn main() -> std::process::ExitCode {
    phasewing::main()
}
