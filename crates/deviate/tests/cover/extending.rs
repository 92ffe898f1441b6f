//! `--extend`.

use crate::{FORM, Folder};

#[test]
fn a_complete_suite_stays_as_it_is() {
    let folder = Folder::with_model(FORM).and("seeds.tsv", "Country\tGift\nPeru\tno");
    folder.cover("/e:seeds.tsv -o suite.csv").expect(0, &[]);
    let before = folder.read("suite.csv");
    folder.cover("/e:seeds.tsv --extend suite.csv -o suite.csv").expect(0, &["changed 0, dropped 0, added 0"]);
    assert_eq!(folder.read("suite.csv"), before);
}

#[test]
fn old_rows_keep_their_order_their_spelling_and_their_notes() {
    let old =
        "Our tests\nDelivery;Notes;country\nFAST;Bug 12;Peru\nExpress;Gone;Norway\nDrone;Flaky;Norway\nTotal;3;\n";
    let folder = Folder::with_model(FORM).and("old.csv", old);
    let said = [
        "no parameter `Notes`",
        "no value `Drone`",
        "ruled out by line 4",
        "kept 1 row, changed 1, dropped 2",
        "Filled in for the old rows: `Gift`",
    ];
    folder.cover("--extend old.csv -o new.csv").expect(0, &said);
    let new = folder.read("new.csv").replace("yes", "GIFT").replace("no", "GIFT");
    assert!(
        new.starts_with("Delivery,Gift,Notes,Country\nFAST,GIFT,Bug 12,Peru\nStandard,GIFT,Flaky,Norway\n"),
        "{new}"
    );
    assert!(new.lines().skip(3).all(|row| row.contains(",,")), "{new}");
    folder.cover("--measure new.csv").expect(0, &["Notes"]);
}

#[test]
fn results_are_worked_out_again() {
    let folder = Folder::with_model("$Fee: 0, 5\nAge: 9, 40\nIF [Age] < 18 THEN [$Fee] = 0 ELSE [$Fee] = 5;");
    let printed = folder.and("old.tsv", "$Fee\tAge\n3\t40").cover("--extend old.tsv");
    assert_eq!(printed.expect(0, &["added 1"]), "$Fee\tAge\n5\t40\n0\t9\n");
}

#[test]
fn a_refusal_leaves_the_file_alone() {
    let (other, short) = ("Name,Phone\nAnn,1\n", "Gift\nyes\nno\n");
    let folder = Folder::with_model(FORM).and("other.csv", other).and("short.csv", short);
    folder.cover("--extend other.csv -o other.csv").expect(2, &["no column is named after a parameter"]);
    folder.cover("--extend short.csv -o short.csv --max-rows 1").expect(2, &["give 2 or more"]);
    folder.cover("--extend short.csv -o short.csv /s").expect(2, &["would overwrite"]);
    assert_eq!([folder.read("other.csv"), folder.read("short.csv")], [other, short]);
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 3);
}
