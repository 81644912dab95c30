#pragma once

#include <gtksourceview/gtksource.h>

#include "app/ballast-listing.h"

G_BEGIN_DECLS

/* A listing, highlighted and read-only, with its costs in the gutter. Each new text comes in a new buffer. */
#define BALLAST_TYPE_CODE_VIEW (ballast_code_view_get_type ())
G_DECLARE_FINAL_TYPE (BallastCodeView, ballast_code_view, BALLAST, CODE_VIEW, GtkSourceView)

/* Marks @marked_line, if the listing has that line. */
void ballast_code_view_show (BallastCodeView *self, BallastListing *listing, guint marked_line);

/* Puts the cursor on the listing's line that is nearest to @line, and brings it into sight. */
void ballast_code_view_go_to_line (BallastCodeView *self, guint line);

/* Brings the cursor into sight. */
void ballast_code_view_reveal_cursor (BallastCodeView *self);

/* A GtkSourceView's own parts can keep it alive, and with it the text. Its owner calls this once, at the end. */
void ballast_code_view_close (BallastCodeView *self);

G_END_DECLS
