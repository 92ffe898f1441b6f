//! Who is let in, and to which files.

use std::io::{Read, Write};
use std::net::TcpStream;

use url::Url;

use crate::Bench;

#[test]
fn only_its_own_page_with_the_token_is_answered() {
    let bench = Bench::with(&[]);
    let url = Url::parse(&bench.address).unwrap();
    let (own, token) = (url.authority(), url.path());
    assert_eq!((url.host_str(), token.len()), (Some("127.0.0.1"), 34));
    assert_ne!(token, Url::parse(&Bench::with(&[]).address).unwrap().path());
    let status = |method: &str, path: &str, headers: &str| {
        let (mut stream, mut answer) = (TcpStream::connect(own).unwrap(), String::new());
        let body = "do=create&name=new";
        let head =
            format!("{method} {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}", body.len());
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer[9..12].to_owned()
    };
    let (host, flows) = (format!("Host: {own}"), format!("{token}flows"));
    for method in ["GET", "POST"] {
        for path in ["/", "/flows", "//flows", "/frame.css", &flows.replacen('/', "/0", 1), &format!("/x/..{flows}")] {
            assert_eq!(status(method, path, &host), "403", "{path}");
        }
        for stranger in ["Host: example.test", "Host: 127.0.0.1.example.test", "Accept: */*"] {
            assert_eq!(status(method, &flows, stranger), "403", "{stranger}");
        }
        for origin in ["http://example.test", "null", "http://127.0.0.1", &format!("https://{own}")] {
            assert_eq!(status(method, &flows, &format!("{host}\r\nOrigin: {origin}")), "403", "{origin}");
        }
    }
    assert_eq!(status("GET", &flows, &host), "200");
    assert!(!bench.path("new.flow").exists());
    assert_eq!(status("POST", &flows, &format!("{host}\r\nOrigin: http://{own}")), "200");
    assert!(bench.path("new.flow").exists());
}

#[cfg(unix)]
#[test]
fn no_name_or_link_leads_out_of_the_folder() {
    let bench = Bench::with(&[("far.decisions.json", r#"{ "version": 1, "documents": ["../secret.md"] }"#)]);
    for (link, target) in [("up", ".."), ("link.flow", "../secret.flow"), ("dangling.flow", "../new.flow")] {
        std::os::unix::fs::symlink(target, bench.path(link)).unwrap();
    }
    let whole = bench.folder.0.path().join("secret.flow").display().to_string();
    for name in ["../secret.flow", "up/secret.flow", "link.flow", "gone/../../secret.flow", "dangling.flow", &whole] {
        let page = bench.page(&format!("flows?file={name}"));
        assert!(page.contains("outside the workbench") && !page.contains("walnut"), "{name}");
        for (place, action) in [("flows", "save"), ("flows", "copy"), ("finding", "replay"), ("finding", "export")] {
            let refusal = bench.send(place, &[("do", action), ("file", name), ("text", "back")]).unwrap_err();
            assert!(refusal.contains("outside the workbench"), "{action} {name}: {refusal}");
        }
    }
    for name in ["../new", "up/new", "dangling", ".hidden"] {
        bench.send("flows", &[("do", "create"), ("name", name)]).unwrap_err();
    }
    assert_eq!(bench.post("upload?kind=table&name=../new.csv", b"a,b\n").unwrap()["saved"], "new.csv");
    bench.send("model", &[("do", "add-documents"), ("saved", "up/secret.md")]).unwrap_err();
    let page = bench.page("model?file=far.pict");
    assert!(page.contains("outside the workbench") && !page.contains("walnut"));

    assert_eq!(bench.folder.read("secret.flow"), "# walnut-4711\n");
    assert_eq!(bench.folder.0.path().read_dir().unwrap().count(), 3);
    bench.deviate("workbench --out ../out").expect(2, &["keeps to its folder"]);
}

#[test]
fn the_users_text_stays_text() {
    const MARKUP: &str = "</textarea><b id=x>";
    let document = format!("1. The user selects a {MARKUP} size: small or {MARKUP}.\n");
    let table = format!("a,{MARKUP}\n1,{MARKUP}\n");
    let bench = Bench::with(&[("a.flow", MARKUP), ("a.txt", &document), ("a.csv", &table), ("b.pict", MARKUP)]);
    bench.send("model", &[("do", "add-documents"), ("saved", "a.txt")]).unwrap();
    bench.send("model", &[("do", "add"), ("file", "a.pict"), ("parameter", "Tag"), ("values", MARKUP)]).unwrap();
    for place in ["flows", "oracle", "model", "model?tab=suite", "model?tab=constraints", "model?file=b.pict"] {
        let page = bench.page(place);
        assert!(page.contains("b id=x") && !page.contains("<b id=x"), "{place}");
    }
}
