//! The `dauber` binary.

fn main() -> std::process::ExitCode {
    dauber::run()
}
