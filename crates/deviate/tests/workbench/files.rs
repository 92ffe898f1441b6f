//! The files are the only state, and a change from outside is never written over.

use crate::Bench;

#[test]
fn a_flow_that_has_changed_outside_is_left_alone_and_the_edit_can_be_kept_as_a_copy() {
    let bench = Bench::with(&[("a.flow", "back\n")]);
    let (version, state) = (bench.version("a.flow"), bench.page("state"));
    bench.write("a.flow", "forward\n");
    assert_ne!(bench.page("state"), state);
    let send = |action| {
        bench.send("flows", &[("do", action), ("file", "a.flow"), ("version", &version), ("text", "reload\n")])
    };
    for action in ["save", "run"] {
        assert!(send(action).unwrap_err().contains("changed outside"));
    }
    assert_eq!(send("copy").unwrap()["go"], "flows?file=a-2.flow");
    assert_eq!([bench.read("a.flow"), bench.read("a-2.flow")], ["forward\n", "reload\n"]);
    assert!(bench.send("flows", &[("do", "create"), ("name", "a")]).unwrap_err().contains("there already"));
}

#[test]
fn a_flow_from_windows_keeps_its_mark_and_its_line_ends() {
    let bench = Bench::with(&[("a.flow", "\u{feff}back\r\n")]);
    let version = bench.version("a.flow");
    let reply =
        bench.send("flows", &[("do", "save"), ("file", "a.flow"), ("version", &version), ("text", "back\nreload\n")]);
    assert_eq!(bench.read("a.flow"), "\u{feff}back\r\nreload\r\n");
    assert_eq!(reply.unwrap()["saved"], bench.version("a.flow"));
}

#[test]
fn the_options_keep_their_comments_and_whatever_else_has_changed() {
    let bench = Bench::with(&[(
        "deviate.toml",
        "# Ours\nurl = \"http://localhost:1\"  # staging\n[explore]\nignore = \"old\"\n",
    )]);
    let set = |was, url| bench.send("address", &[("was", was), ("url", url)]);
    assert!(set("http://localhost:3", "localhost:2").unwrap_err().contains("set outside this page"));
    assert!(set("http://localhost:1", "http://ann:walnut@localhost:2").unwrap_err().contains("password"));
    set("http://localhost:1", "localhost:2").unwrap();
    for (action, entry) in [("ignore", "say \"no\""), ("ignore", "other"), ("ignore", "other"), ("heed", "old")] {
        bench.send("finding", &[("do", action), ("entry", entry)]).unwrap();
    }
    let options = bench.read("deviate.toml");
    assert!(options.starts_with("# Ours\nurl = \"http://localhost:2\"  # staging\n"), "{options}");
    let options: toml::Table = options.parse().unwrap();
    assert_eq!(options["explore"]["ignore"], vec!["say \"no\"", "other"].into());

    bench.write("deviate.toml", "urll = 1\n");
    assert!(bench.page("explore").contains("did you mean `url`"));
}

#[test]
fn a_dropped_file_replaces_none() {
    let bench = Bench::with(&[("a.csv", "mine")]);
    let drop = |name: &str, text: &str| bench.post(&format!("upload?kind=table&name={name}"), text.as_bytes());
    assert_eq!(
        ["mine", "new", "new"].map(|text| drop("a.csv", text).unwrap()["saved"].clone()),
        ["a.csv", "a-2.csv", "a-2.csv"]
    );
    assert_eq!(bench.read("a.csv"), "mine");
    assert!(drop("deviate.toml", "reset = \"true\"").unwrap_err().contains("is no table"));
}

#[test]
fn a_mistyped_option_is_refused_before_anything_runs() {
    let bench = Bench::with(&[]);
    assert!(bench.send("explore", &[("time", "soon")]).unwrap_err().contains("--time"));
    assert!(!bench.page("explore").contains("class=\"card job"));
}

#[test]
fn a_view_opens_with_the_flow_that_has_its_values() {
    let flow = |variables: &str| format!("open \"/\"\nfill \"Name\" \"{variables}\"\n");
    let (lacking, ready) = (flow("${name}"), flow("${user}${unique}"));
    let bench = Bench::with(&[("a.flow", &lacking), ("b.flow", &ready), ("deviate.toml", "[vars]\nuser = \"sam\"\n")]);
    assert!(bench.page("explore").contains("value=\"b.flow\" checked"));
    assert!(bench.page("transfer").contains("Transfer b.flow"));
}

#[test]
fn an_export_that_has_been_edited_stays_beside_the_new_one() {
    let bench = Bench::with(&[("a.flow", "open \"http://localhost:9/\"\nreload\n")]);
    let export = || bench.send("finding", &[("do", "export"), ("file", "a.flow"), ("format", "playwright")]).unwrap();
    export();
    bench.write("exported/a.spec.ts", "// mine\n");
    export();
    assert_eq!(bench.read("exported/a.spec.ts"), "// mine\n");
    assert!(bench.read("exported/a-2.spec.ts").contains("reload"));
}
