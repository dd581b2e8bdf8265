use super::Machine;

#[test]
fn stdin_is_a_read_only_file_whichever_layers_there_are() {
    for machine in ["-", "n", "l", "nl"].into_iter().flat_map(Machine::each) {
        machine.desk.case("p/1", "12\n", "").write("stdin.c", include_str!("stdin.c"));
        for sandbox in ["on", "off"] {
            let run = machine.run(&["test", "p", "stdin.c", "--sandbox", sandbox]);
            assert_eq!(run.code, 0, "{machine}, sandbox {sandbox}: {run:?}");
        }
    }
}

#[test]
fn stdin_is_a_file_without_memfd_too() {
    for machine in Machine::each("m") {
        machine.desk.case("p/1", "12\n", "3\n");
        machine.desk.write("size.c", crate::support::c_main(r#"printf("%d\n", (int)lseek(0, 0, SEEK_END));"#));
        machine.run(&["test", "p", "size.c"]).exits(0);
    }
}
