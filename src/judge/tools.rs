//! A problem's reference, validator and generator, built and ready to call.

use std::path::{Path, PathBuf};

use super::Judge;
use crate::compare::split_lines;
use crate::error::{Error, Result};
use crate::files;
use crate::problem::Case;
use crate::process::{Ending, Executor, Limits, Program, RunSpec};

/// What a reference prints on stderr to name the last input line that it needed.
const STOP_LINE: &str = "stop-line:";
/// A reference may be a plain and slow one, so it gets this many times the problem's time.
const REFERENCE_SLACK: u32 = 5;
/// Besides 0, the code with which a Kattis validator accepts.
const KATTIS_VALID: i32 = 42;

pub struct Tools<'a> {
    pub judge: &'a Judge<'a>,
    pub reference: Option<Program>,
    validator: Option<Program>,
    /// A package's input validators, with their paths.
    package_validators: Vec<(&'a Path, Program)>,
    /// A sentence on each of those that cannot be built here.
    pub skipped_validators: Vec<String>,
    generator: Option<Program>,
}

#[derive(Debug, PartialEq)]
pub struct Solution {
    pub answer: Vec<u8>,
    /// The last input line that the reference needed, if it said.
    pub last_line_read: Option<usize>,
}

/// The outer error is ours. The inner one is the program's own failure, as a phrase that follows "it".
pub type Attempt<T> = Result<Result<T, String>>;

impl<'a> Tools<'a> {
    /// Builds those that the problem has.
    pub fn build(judge: &'a Judge) -> Result<Self> {
        let (problem, workshop) = (judge.problem, judge.workshop);
        let build = |runner: &mut dyn Executor, path: &&Option<PathBuf>| {
            path.as_ref().map(|path| workshop.build_tool(runner, problem, path)).transpose()
        };
        let built = workshop.map(&[&problem.reference, &problem.validator, &problem.generator], build);
        let mut built = built.into_iter().collect::<Result<Vec<_>>>()?.into_iter();
        let mut next = || built.next().flatten();
        let (package_validators, skipped_validators) = (Vec::new(), Vec::new());
        let mut tools = Self {
            judge,
            reference: next(),
            validator: next(),
            generator: next(),
            package_validators,
            skipped_validators,
        };
        tools.add_package_validators()?;
        Ok(tools)
    }

    fn add_package_validators(&mut self) -> Result<()> {
        let (problem, workshop) = (self.judge.problem, self.judge.workshop);
        let Some(package) = &problem.package else { return Ok(()) };
        let paths = &package.input_validators;
        for (path, built) in
            paths.iter().zip(workshop.map(paths, |runner, path| workshop.build_tool(runner, problem, path)))
        {
            let reason = match (built, package.load_program(path, None, None, &problem.languages)?) {
                (Ok(program), _) => {
                    self.package_validators.push((path, program));
                    continue;
                }
                (Err(Error::MissingTool { tool }), _) => format!("`{tool}` is not installed"),
                (Err(_), Err(unusable)) => unusable.to_string(),
                (Err(error), Ok(_)) => return Err(error),
            };
            self.skipped_validators
                .push(format!("The input validator {} was skipped: {reason}.", files::name_of(path)));
        }
        Ok(())
    }

    /// With no validator, every input is valid. The inner error is the validator's reason.
    pub fn validate(&self, runner: &mut dyn Executor, case: &Case, input: &[u8]) -> Attempt<()> {
        let own = case.read_files()?;
        let files: Vec<_> = own.iter().map(|file| (file.name.as_str(), file.bytes.as_slice())).collect();
        for (path, validator) in &self.package_validators {
            let args = [case.validator_args.for_program(path), &case.args].concat();
            let run = runner.run(&RunSpec {
                input,
                args: &args,
                files: &files,
                ..RunSpec::new(validator, Limits::GENEROUS)
            })?;
            if run.ending != Ending::Exited(KATTIS_VALID) {
                let failure = run.describe_failure(&Limits::GENEROUS);
                return Ok(Err(format!("{} must exit with {KATTIS_VALID}, but it {failure}", files::name_of(path))));
            }
        }
        let Some(validator) = &self.validator else { return Ok(Ok(())) };
        let args: Vec<String> = case.held_open.then(|| "--held-open".into()).into_iter().collect();
        let run = runner.run(&RunSpec { input, args: &args, ..RunSpec::new(validator, Limits::GENEROUS) })?;
        Ok(match run.ending {
            Ending::Exited(0 | KATTIS_VALID) => Ok(()),
            Ending::Exited(_) if !run.stderr.trim_ascii().is_empty() => {
                Err(run.stderr_text().trim().lines().last().unwrap_or_default().to_owned())
            }
            _ => Err(format!("the validator {}", run.describe_failure(&Limits::GENEROUS))),
        })
    }

    pub fn solve(&self, runner: &mut dyn Executor, case: &Case, input: &[u8]) -> Attempt<Solution> {
        self.solve_with(runner, self.required(&self.reference, "reference")?, case, input)
    }

    /// Runs some program as if it were the reference.
    pub fn solve_with(
        &self,
        runner: &mut dyn Executor,
        program: &Program,
        case: &Case,
        input: &[u8],
    ) -> Attempt<Solution> {
        let usual = self.judge.problem.limits;
        let limits =
            Limits { memory: usual.memory.max(Limits::GENEROUS.memory), ..usual.with_cpu(usual.cpu * REFERENCE_SLACK) };
        let run = self.judge.run_on(runner, program, case, input, limits)?;
        if run.waited_for_input {
            return Ok(Err("waits for more input, though this case holds stdin open".into()));
        }
        if !run.succeeded() {
            return Ok(Err(run.describe_failure(&limits)));
        }
        let last_line_read =
            run.stderr_text().lines().find_map(|line| line.strip_prefix(STOP_LINE)?.trim().parse().ok());
        Ok(Ok(Solution { answer: run.stdout, last_line_read }))
    }

    /// The solution's last line, when the input goes on past it with more than its closing.
    pub fn stop_line(&self, input: &[u8], solution: &Solution) -> Option<usize> {
        let line = solution.last_line_read?;
        let rest = input[split_lines(input).take(line).map(<[u8]>::len).sum()..].trim_ascii();
        (!rest.is_empty() && rest != self.judge.closing_input().trim_ascii()).then_some(line)
    }

    pub fn generate(&self, runner: &mut dyn Executor, args: &[String]) -> Attempt<Vec<u8>> {
        let run = runner
            .run(&RunSpec { args, ..RunSpec::new(self.required(&self.generator, "generator")?, Limits::GENEROUS) })?;
        Ok(if run.succeeded() { Ok(run.stdout) } else { Err(run.describe_failure(&Limits::GENEROUS)) })
    }

    fn required<'p>(&self, program: &'p Option<Program>, key: &str) -> Result<&'p Program> {
        program.as_ref().ok_or_else(|| missing_key(&self.judge.problem.manifest_path(), key))
    }
}

fn missing_key(manifest: &Path, key: &str) -> Error {
    Error::invalid(manifest, format!("this needs a {key}; name one with `{key} = \"FILE\"`"))
}
