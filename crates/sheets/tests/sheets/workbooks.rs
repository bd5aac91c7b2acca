//! Workbooks: tabs, real dates, merged cells and formulas.

use std::io::Write;

use calamine::{DataType, Reader};
use querent_sheets::{Blanks, Sheet, suggest};
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};

use crate::support::{Folder, Problem, ward, words};

/// Three days from a Monday in March 2027, on all of which Bo has one merged `L`.
fn week<'a>(workbook: &'a mut Workbook, name: &str, monday: u8) -> &'a mut Worksheet {
    let tab = workbook.add_worksheet().set_name(name).unwrap();
    tab.merge_range(0, 0, 0, 4, "Ward 7", &Format::new()).unwrap();
    for day in 0..3 {
        let date = ExcelDateTime::from_ymd(2027, 3, monday + day).unwrap();
        tab.write_with_format(2, 1 + u16::from(day), date, &Format::new().set_num_format("ddd"))
            .unwrap();
    }
    tab.write_column(2, 0, ["Name", "Ann", "Bo"]).unwrap();
    tab.write_row(3, 1, ["E", "", "E"]).unwrap();
    tab.merge_range(4, 1, 4, 3, "L", &Format::new()).unwrap();
    tab.write(2, 4, "Shifts").unwrap();
    tab.write(3, 4, Formula::new("COUNTA(B4:D4)").set_result("2")).unwrap()
}

const WEEK: &str = "E L (blank) L E L";

fn model() -> Problem {
    Problem::new([ward(words("Mon Tue Wed"), "Ann Bo", "(blank)")], &[])
}

#[test]
fn each_tab_that_is_shown_and_has_a_roster_is_a_solution() {
    let mut workbook = Workbook::new();
    week(&mut workbook, "First", 1);
    week(&mut workbook, "Second", 8).write_blank(1_000_000, 9, &Format::new().set_bold()).unwrap();
    week(&mut workbook, "Old", 15).set_hidden(true);
    workbook
        .add_worksheet()
        .set_name("Info")
        .unwrap()
        .write_row_matrix(0, 0, [["E", "Early"], ["L", "Late"]])
        .unwrap();
    let folder = Folder::new();
    let path = folder.path("rota.XLSX");
    workbook.save(&path).unwrap();

    let found = suggest(std::slice::from_ref(&path), None, None).unwrap();
    assert_eq!(found.declarations, [ward(words("Mon Tue Wed"), "Ann Bo", "(blank)")]);
    assert!(found.account.last().unwrap().ends_with("sheet Info`."), "{:?}", found.account);
    assert_eq!(model().past(&path), [WEEK, WEEK]);
    assert!(
        Sheet::all(&path, &model().vocabulary).unwrap()[1]
            .place()
            .ends_with("rota.XLSX, sheet Second")
    );
}

#[test]
fn a_mistake_has_its_tab_and_its_cell() {
    let folder = Folder::new();
    let refusal = |row, column| {
        let mut workbook = Workbook::new();
        week(&mut workbook, "March", 1).write(row, column, "Q").unwrap();
        workbook.save(folder.path("rota.xlsx")).unwrap();
        let Problem { vocabulary, known } = model();
        querent_sheets::past(&folder.path("rota.xlsx"), &vocabulary, &known)
            .unwrap_err()
            .to_string()
    };
    assert!(
        refusal(3, 2).contains("rota.xlsx, sheet March, C4: for `cell[1,0]`: unknown label `Q`")
    );
    assert!(refusal(1_000_000, 16_000).contains("past the limit of 10000000 cells"));
}

#[test]
fn a_workbook_that_is_written_has_real_dates_its_title_and_no_stale_formula() {
    let folder = Folder::new();
    let mut workbook = Workbook::new();
    week(&mut workbook, "March", 1);
    workbook.save(folder.path("given.xlsx")).unwrap();

    let model = model();
    let sheet = Sheet::all(&folder.path("given.xlsx"), &model.vocabulary).unwrap().remove(0);
    let page = sheet.filled(&model.vocabulary, &model.assignment("L E L (blank) L E"));
    page.write(&folder.path("out.xlsx")).unwrap();

    let mut written: calamine::Xlsx<_> = calamine::open_workbook(folder.path("out.xlsx")).unwrap();
    let cells = written.worksheet_range("March").unwrap();
    assert!(cells[(2, 1)].is_datetime() && cells[(3, 4)].is_empty());
    assert_eq!(
        written.merge_cells_by_sheet_name("March").unwrap(),
        [calamine::Dimensions::new((0, 0), (0, 4))]
    );
    let sheet = Sheet::all(&folder.path("out.xlsx"), &model.vocabulary).unwrap().remove(0);
    assert_eq!(
        model.show(&sheet.assignment(&model.vocabulary, Blanks::Open).unwrap()),
        "L E L ? L E"
    );
}

#[test]
fn an_open_document_has_its_dates_and_merged_cells() {
    let cell = |text: &str, more: &str| {
        format!(
            r#"<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>"#
        )
    };
    let date = |day| {
        format!(
            r#"<table:table-cell office:value-type="date" office:date-value="2027-03-0{day}"/>"#
        )
    };
    let rows = [
        [cell("Name", ""), date(1), date(2), date(3)].concat(),
        [cell("Ann", ""), cell("E", ""), "<table:table-cell/>".into(), cell("E", "")].concat(),
        cell("Bo", "") + &cell("L", r#"table:number-columns-spanned="3""#),
    ];
    let rows = rows.map(|row| format!("<table:table-row>{row}</table:table-row>")).concat();
    let empty = |count| {
        format!(
            r#"<table:table-row table:number-rows-repeated="{count}"><table:table-cell/></table:table-row>"#
        )
    };
    let content = format!(
        r#"<table:table table:name="March">{}{rows}{}</table:table>"#,
        empty(2),
        empty(1_000_000)
    );

    let folder = Folder::new();
    let mut archive = zip::ZipWriter::new(std::fs::File::create(folder.path("a.ods")).unwrap());
    let mimetype = "application/vnd.oasis.opendocument.spreadsheet";
    for (name, text) in [
        ("mimetype", mimetype),
        ("META-INF/manifest.xml", "<manifest/>"),
        ("content.xml", &content),
    ] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap();
    assert_eq!(model().past(&folder.path("a.ods")), [WEEK]);
}
