#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A row with a line each for @title and @subtitle, which are plain text. */
AdwActionRow *ballast_append_list_row (GtkListBox *list, const char *title, const char *subtitle);
void ballast_set_row_action (AdwActionRow *row, const char *action, GVariant *target);
void ballast_add_row_button (AdwActionRow *row, const char *icon, const char *label, const char *action,
                             GVariant *target);

/* Removes the rows from @first on. */
void ballast_remove_list_rows (GtkListBox *list, int first);
void ballast_empty_box (GtkBox *box);

G_END_DECLS
