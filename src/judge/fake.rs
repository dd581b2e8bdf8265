//! Tests of the verdict logic against an executor that only plays back results, so they need no compiler and no clock.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Judge, LoadedCase};
use crate::error::{Error, Result};
use crate::model::Verdict;
use crate::problem::{Case, Problem};
use crate::process::{Crash, Dialogue, Ending, Execution, Executor, Limits, Program, Resource, RunSpec};

#[derive(Default)]
struct Fake {
    results: VecDeque<Execution>,
    /// For each run so far, whether it was alone.
    runs: Vec<bool>,
    is_hampered: bool,
}

impl Executor for Fake {
    fn run(&mut self, spec: &RunSpec) -> Result<Execution> {
        self.runs.push(spec.alone);
        Ok(self.results.pop_front().expect("no more runs were foreseen"))
    }

    fn converse(&mut self, _: &RunSpec, _: &RunSpec, _: &dyn Fn(&Execution) -> bool) -> Result<Dialogue> {
        unreachable!("these problems have no interactor")
    }

    fn obstacle(&self, _: &Limits, _: &Execution) -> Option<Error> {
        self.is_hampered.then(|| Error::Machine("hampered".into()))
    }
}

const OK: Ending = Ending::Exited(0);
const STOPPED: Ending = Ending::Exceeded(Resource::Cpu);

fn ran(ending: Ending, stdout: &str, cpu_ms: u64) -> Execution {
    let mut execution = Execution::of(ending, stdout.as_bytes());
    execution.usage.cpu = Duration::from_millis(cpu_ms);
    execution
}

impl Fake {
    /// The verdict where the answer is `answer` and the time limit is 2 s.
    fn judge(&mut self, judge: &Judge, answer: &[u8], results: impl Into<VecDeque<Execution>>) -> Result<Verdict> {
        self.results = results.into();
        let case = Case::new("1".into(), "".into(), "".into(), judge.problem.policy);
        let loaded = LoadedCase { case: &case, input: Vec::new(), answer: answer.to_vec(), stop_line: None };
        let verdict = judge.judge(self, &Program::default().into(), &loaded)?.decision.verdict;
        assert!(self.results.is_empty(), "a foreseen run was not made");
        Ok(verdict)
    }
}

#[test]
fn the_ending_overrules_the_output_unless_it_is_forgiven() {
    use Verdict::*;
    let (strict, forgiving) = (Problem::default(), Problem { forgive_exit_code: true, ..Problem::default() });
    for (ending, stdout, verdicts) in [
        (OK, "1 2\n", [Accepted, Accepted]),
        (OK, "1\n2\n", [PresentationError, PresentationError]),
        (OK, "12\n", [WrongAnswer, WrongAnswer]),
        (Ending::Exited(3), "1 2\n", [RuntimeError, Accepted]),
        (Ending::Exited(3), "12\n", [RuntimeError, RuntimeError]),
        (Ending::Crashed(Crash::SegmentationFault), "1 2\n", [RuntimeError, RuntimeError]),
        (Ending::Exceeded(Resource::Memory), "1 2\n", [MemoryLimit, MemoryLimit]),
        (Ending::Exceeded(Resource::Scratch), "1 2\n", [OutputLimit, OutputLimit]),
    ] {
        let verdict =
            |problem| Fake::default().judge(&Judge::by_comparison(problem), b"1 2\n", [ran(ending, stdout, 1)]);
        assert_eq!([&strict, &forgiving].map(|problem| verdict(problem).unwrap()), verdicts, "{ending:?} {stdout:?}");
    }
}

#[test]
fn a_near_miss_is_always_rerun_alone_and_an_endless_program_once() {
    let (problem, mut fake) = (Problem::default(), Fake::default());
    let judge = Judge::by_comparison(&problem);
    for (results, verdict) in [
        (vec![ran(OK, "1", 2100), ran(OK, "1", 1900)], Verdict::Accepted),
        (vec![ran(STOPPED, "", 2600), ran(OK, "1", 1900)], Verdict::Accepted),
        (vec![ran(OK, "1", 2100), ran(OK, "1", 2050)], Verdict::TimeLimit),
        (vec![ran(STOPPED, "", 2600), ran(STOPPED, "", 2600)], Verdict::TimeLimit),
        (vec![ran(STOPPED, "", 2600)], Verdict::TimeLimit),
        (vec![ran(OK, "1", 2100), ran(OK, "1", 2000)], Verdict::Accepted),
    ] {
        let runs = [false, true][..results.len()].to_vec();
        assert_eq!((fake.judge(&judge, b"1", results).unwrap(), std::mem::take(&mut fake.runs)), (verdict, runs));
    }
}

#[test]
fn on_a_hampered_machine_a_pass_stands_and_a_failure_does_not() {
    let (problem, mut fake) = (Problem::default(), Fake { is_hampered: true, ..Fake::default() });
    let judge = Judge::by_comparison(&problem);
    assert_eq!(fake.judge(&judge, b"1", [ran(OK, "1", 1)]).unwrap(), Verdict::Accepted);
    assert!(fake.judge(&judge, b"1", [ran(Ending::Crashed(Crash::SegmentationFault), "", 1)]).is_err());
}

#[test]
fn an_answer_in_a_code_page_matches_its_text_and_no_other() {
    let problem = Problem::default();
    for page in [encoding_rs::BIG5, encoding_rs::GBK, encoding_rs::EUC_KR] {
        let verdict = |stdout| {
            Fake::default().judge(&Judge::by_comparison(&problem), &page.encode("是\n").0, [ran(OK, stdout, 1)])
        };
        assert_eq!([verdict("是\n").unwrap(), verdict("否\n").unwrap()], [Verdict::Accepted, Verdict::WrongAnswer]);
    }
}
