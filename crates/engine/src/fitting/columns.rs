//! What a task's columns of examples imply.

use querent_config::{Column, Examples, Fitting};

use crate::job::Job;

/// The task with its paths resolved, as far as its documents and its columns go.
///
/// A column of yes and no gives the negative examples too, unless the task has others. And it is
/// not taken for facts.
pub fn settled(task: &Fitting, job: &Job) -> Fitting {
    let mut task = Fitting { ontology: job.documents(&task.ontology), ..task.clone() };
    for examples in [&mut task.positive, &mut task.negative] {
        // A workbook has no lines to read, so its column is asked for.
        if let Some(Examples::File(table)) = examples
            && querent_sheets::is_workbook(table)
        {
            *examples = Some(Examples::from(Column { table: table.clone(), ..Column::default() }));
        }
    }
    if let Some(Examples::Column(positive)) = &task.positive
        && (task.negative.is_none() || task.negative == task.positive)
    {
        let others = Column { others: !positive.others, ..(**positive).clone() };
        task.negative = Some(others.into());
    }
    for examples in [&mut task.positive, &mut task.negative] {
        if let Some(Examples::Column(column)) = examples {
            column.table = job.beside(&column.table);
            querent_tables::withhold(column, &mut task.ontology);
        }
    }
    task
}
