//! report.html, in a real browser.

use super::browser::Browser;
use super::{SMALL_SUMS_ONLY, desk_with_hidden_group, printing};
use crate::support::{Desk, SUM};

const IDS: &str = "#grid tbody th";

/// Two who fail alike, one who is right, one who does not compile, one with no source and one who is absent.
fn graded_class() -> Desk {
    let desk = desk_with_hidden_group("");
    desk.write("class/s1.c", SMALL_SUMS_ONLY).write("class/s2.c", SUM).write("class/s3.c", "int main(void) { oops }");
    desk.write("class/s10.c", format!("// Mine.\n{SMALL_SUMS_ONLY}")).write("class/s4.pdf", "%PDF-1.4");
    desk.write(
        "roster.csv",
        "id,name\ns1,林小美\ns2,Zoë Adler\ns3,Bo Chen\ns4,Ana Reis\ns5,Kofi Mensah\ns10,Yuki Mori\n",
    );
    desk.run(&["grade", "sum", "class", "--out", "out", "--roster", "roster.csv"]).says("s4");
    desk
}

#[test]
fn the_overview_and_the_grid_lead_to_each_diff() {
    let desk = graded_class();
    let Some(mut page) = Browser::open(&desk, "out/report.html") else { return };
    assert_eq!(page.texts(IDS), ["s1", "s2", "s3", "s4", "s5", "s10"]);
    assert_eq!(page.texts("[aria-rowindex='2'] > *"), ["s1", "林小美", "20", "wrong answer", "W", "✓", "W"]);
    assert_eq!(page.texts("[aria-rowindex='5'] > *")[2], "not graded");
    // 20, 100, 0 and 20: work that is not graded, or not handed in, is no zero.
    assert_eq!(page.texts(".figures > span"), ["6 students", "35 mean", "20 median"]);
    assert_eq!(page.texts(".histogram b"), ["1", "0", "2", "0", "0", "0", "0", "0", "0", "0", "1"]);
    assert!(page.texts("#attention li").iter().any(|item| item.starts_with("s4 Ana Reis") && item.contains("s4.pdf")));
    assert_eq!(page.texts(".failed"), ["open/large 2 of 3", "exam/big hidden 2 of 3"]);

    page.click("#grid thead th", "Score");
    page.click("#grid thead th", "Score");
    assert_eq!(page.texts(IDS)[..4], ["s2", "s1", "s10", "s3"]);

    page.click("#alike button", "2 students");
    assert_eq!(page.texts(IDS), ["s1", "s10"]);
    page.click("#filter", "");
    assert_eq!(page.texts("#shown"), ["6 of 6"]);

    page.click("[aria-rowindex='3'] .mark", "W");
    page.wait_for_text("#details", "open/large");
    assert_eq!(page.texts("#who"), ["s1 林小美"]);
    assert_eq!(page.texts("#details .differs :is(.want, .got)"), ["4123", "4077"]);
    // The teacher sees the hidden cases.
    page.click("#failures button", "exam/big");
    page.wait_for_text("#details", "70707 13131");
    page.click("#close", "");

    page.click(IDS, "s3");
    page.wait_for_text("#details pre", "oops");
    assert_eq!(page.complaints, [""; 0]);
    assert_eq!(page.requests.iter().filter(|url| !url.contains("blob:")).count(), 1, "{:?}", page.requests);
}

#[test]
fn it_works_by_keyboard_alone() {
    let desk = graded_class();
    let Some(mut page) = Browser::open(&desk, "out/report.html") else { return };
    page.press("Tab Enter Tab");
    assert_eq!(page.eval("document.activeElement.id"), "search");
    page.press("z o e");
    assert_eq!(page.texts(IDS), ["s2"]);
    page.eval("document.activeElement.select()");
    page.press("w r o n g");
    assert_eq!(page.texts(IDS), ["s1", "s10"]);

    page.press("Tab ArrowUp Enter");
    assert_eq!(page.texts(IDS), ["s10", "s1"]);
    assert_eq!(page.texts("[aria-sort='descending']"), ["ID"]);
    page.press("ArrowDown End");
    assert_eq!(page.texts("#pointed"), ["s10 Yuki Mori · exam/big: wrong answer"]);
    page.press("Enter");
    page.wait_for_text("#details", "57576");
    page.press("n");
    page.wait_for_text("#who", "林小美");
    page.press("Escape");
    page.wait_for("!document.querySelector('dialog').open && document.activeElement.id == 'grid'");
    page.press("/");
    assert_eq!(page.eval("[document.activeElement.id, document.activeElement.value].join()"), "search,wrong");
    assert_eq!(page.complaints, [""; 0]);
}

#[test]
fn markup_in_names_and_output_stays_text() {
    const MARKUP: &str = "</script><!--<img src=x onerror=alert(1)>\"'&amp;";
    let desk = desk_with_hidden_group("");
    desk.write("class/<img src=x>.c", printing([MARKUP.as_bytes(), b"\0\xFF\x1b\xE2\x80\xAE\n"].concat()));
    desk.write("class/b.c", "#error </pre><img src=x>\n").write("class/<img src=y>.pdf", "%PDF");
    desk.write("roster.csv", format!("id,name\nb,\"{}\"\n", MARKUP.replace('"', "\"\"")));
    desk.run(&["grade", "sum", "class", "--out", "out", "--roster", "roster.csv"]);
    let Some(mut page) = Browser::open(&desk, "out/report.html") else { return };
    assert!(page.texts("#grid td").iter().any(|cell| cell == MARKUP));

    page.click("#grid tbody .mark", "W");
    page.wait_for_text("#details .got", &format!("{}\\0\\xFF\\x1B\\u{{202E}}", MARKUP.replace(' ', "·")));
    assert_eq!(page.eval("document.images.length"), 0);
    page.press("Escape");
    page.click("#grid td", MARKUP);
    page.wait_for_text("#details pre", "</pre><img src=x>");
    assert_eq!(page.eval("document.images.length"), 0);
    assert_eq!(page.complaints, [""; 0]);

    let pages = std::fs::read_dir(desk.path("out/feedback")).unwrap().map(|entry| entry.unwrap().path());
    let pages: Vec<_> = pages.filter(|path| path.extension().is_some_and(|extension| extension == "html")).collect();
    assert_eq!(pages.len(), 3);
    assert!(pages.iter().all(|path| !std::fs::read_to_string(path).unwrap().contains("<img")));
}

#[test]
fn a_class_of_a_thousand_draws_only_what_is_in_view() {
    let desk = Desk::new();
    for case in 80..90 {
        desk.case(&format!("cases/sum/{case}"), format!("{case} 1\n"), format!("{}\n", case + 1));
    }
    // With one name as well as one content, they are run once.
    for student in 1..1000 {
        desk.write(&format!("class/s{student}/main.c"), SMALL_SUMS_ONLY);
    }
    desk.write("class/s1000/main.c", printing("the last one\n"));
    desk.run(&["grade", "sum", "class", "--out", "out"]).exits(0);
    assert!(desk.read("out/report.html").len() < 250_000);

    let Some(mut page) = Browser::open(&desk, "out/report.html") else { return };
    assert!(page.texts(IDS).len() < 100);
    page.eval("document.getElementById('scroller').scrollTop = 11000");
    page.wait_for_text("#grid tbody", "s505");
    page.press("/ Enter Control+End Enter");
    page.wait_for_text("#details", "89 1");
    assert_eq!(page.texts("#who, #details .got"), ["s1000", "the·last·one"]);
    assert!(page.texts(IDS).len() < 100);
    assert_eq!(page.complaints, [""; 0]);
}

#[test]
fn it_says_when_the_sandbox_was_off() {
    let desk = desk_with_hidden_group("");
    desk.write("class/a.c", SUM);
    for (switch, warned) in [("off", true), ("on", false)] {
        desk.run(&["grade", "sum", "class", "--out", switch, "--sandbox", switch]).exits(0);
        assert_eq!(desk.read(&format!("{switch}/report.html")).contains("The sandbox was off."), warned);
    }
}
