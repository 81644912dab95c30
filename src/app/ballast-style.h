#pragma once

#include <gtk/gtk.h>

#include "ballast.h"

G_BEGIN_DECLS

/* The palette of the desktop's current style. */
BallastPalette ballast_get_palette (void);
GdkRGBA ballast_get_ink (BallastInk ink);

/* Draws @widget again whenever the palette changes. */
void ballast_follow_palette (GtkWidget *widget);

GdkRGBA ballast_get_text_color (GtkWidget *widget);

/* @widget and all within it. */
GPtrArray *ballast_list_widgets (GtkWidget *widget);

/* Keeps @widget from screen readers while another page of its stack is shown, which GTK 4.8 does not. */
void ballast_hide_while_unmapped (GtkWidget *widget);
void ballast_hide_unmapped_pages (GtkStack *stack);

/* Any bytes as markup that shows them as text. */
char *ballast_escape_markup (const char *text);

/* Shows plain text, or hides the label if @text is %NULL. */
void ballast_label_show_text (GtkLabel *label, const char *text);

/* Shows a procedure's name. If it must be shortened, a namespace or module goes before the name itself does. */
void ballast_label_set_name (GtkLabel *label, const char *name);

/* Sets a tooltip from plain text that may be very long, such as a C++ name. Returns whether there is any. */
gboolean ballast_set_tooltip (GtkTooltip *tooltip, const char *text);

/* A path to show, with `~` for the home folder. */
char *ballast_dup_short_path (const char *path);

/* What is outdated fades, if it stays so for long. */
void ballast_show_outdated (GtkWidget *widget, gboolean is_outdated);

G_END_DECLS
