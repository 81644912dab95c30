#pragma once

#include "app/ballast-row-list.h"

G_BEGIN_DECLS

/*
 * Puts the selected rows on the clipboard, tab-separated under a header, with the metrics of @columns. What would take
 * long is left to a thread: the clipboard is empty meanwhile, and a message says when they are there. The caller
 * cancels before @widget goes.
 */
void ballast_copy_selected_rows (GtkWidget *widget, BallastRowList *rows, GArray *columns, GCancellable *cancellable);

G_END_DECLS
