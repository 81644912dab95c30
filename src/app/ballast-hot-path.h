#pragma once

#include "app/ballast-row-list.h"

G_BEGIN_DECLS

/*
 * Selects and expands the end of the hot path below the selected row. If the path ends at that row, it goes on through
 * the costliest children to a row that has none; and from such a row, it starts again at the top. In Flat, it leads to
 * the line with the greatest cost. In a comparison, the path is that of the change, and @measure plays no part.
 *
 * Does nothing and returns %FALSE if that would take long. A job can do it then.
 */
gboolean ballast_follow_hot_path (BallastRowList *rows, const BallastMeasure *measure);

/* Selects and expands the end of the hot path from the top. */
void ballast_show_hot_path (BallastRowList *rows, const BallastMeasure *measure);

/* What ballast_follow_hot_path() does, for a BallastWorker. It is shown in the rows that it was made from. */
typedef struct _BallastHotPathJob BallastHotPathJob;

BallastHotPathJob *ballast_hot_path_job_new (BallastRowList *rows, const BallastMeasure *measure);

/* Leads to the hottest line of source in all of Flat instead. */
BallastHotPathJob *ballast_hot_path_job_new_for_line (BallastRowList *rows, const BallastMeasure *measure);

void ballast_hot_path_job_run (gpointer job);

/* Returns %FALSE if a line was sought, and there is none. */
gboolean ballast_hot_path_job_show (BallastHotPathJob *self, BallastRowList *rows);

void ballast_hot_path_job_free (gpointer job);

G_END_DECLS
