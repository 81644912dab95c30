#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define BALLAST_TYPE_FOLD_LAYOUT (ballast_fold_layout_get_type ())
G_DECLARE_FINAL_TYPE (BallastFoldLayout, ballast_fold_layout, BALLAST, FOLD_LAYOUT, GtkLayoutManager)

/*
 * Lets a horizontal box fold into several lines where its children do not fit side by side. Its spacing and whether it
 * is homogeneous cannot be changed afterwards.
 */
void ballast_fold_when_narrow (GtkBox *box);

/*
 * The same without folding, for a box around long wrapped text. GtkBox asks its children how wide they are at a given
 * height, which a label answers by laying its text out hundreds of times.
 */
void ballast_share_width_first (GtkBox *box);

G_END_DECLS
