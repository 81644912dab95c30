#pragma once

#include <gtk/gtk.h>

#include "ballast.h"

G_BEGIN_DECLS

/* Asks where to, proposing a name from the chart's title and @format ("svg", "png" or "pdf"), and writes it there. */
void ballast_ask_to_export_chart (GtkWidget *owner, BallastChart *chart, const char *format);

G_END_DECLS
