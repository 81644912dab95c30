#pragma once

#include <gtk/gtk.h>

#include "ballast.h"

G_BEGIN_DECLS

/* Appends an item whose label is @text as it is: an underscore in it marks no mnemonic. */
void ballast_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *target);

/* Copies the items and sections of @other. Made one section, they would lose their separators. */
void ballast_menu_append_all (GMenu *menu, GMenuModel *other);

/* Enables or disables an action of @actions that was made from a GActionEntry. */
void ballast_enable_action (gpointer actions, const char *name, gboolean enabled);

/* For a button whose child is a label. */
void ballast_set_menu_button_text (GtkMenuButton *button, const char *text);

/*
 * Gives the button a menu whose widgets are made when it first opens: most never do, and they are slow to make. In a
 * template, this handles the button's "realize".
 */
void ballast_offer_menu (GtkMenuButton *button, GMenuModel *menu);

/*
 * Binds that handler, and keeps the template's menus with these ids. A signal holds no reference to its object, so a
 * menu that is not bound would be gone before its button is realized.
 */
void ballast_bind_offered_menus (GtkWidgetClass *widget_class, ...) G_GNUC_NULL_TERMINATED;

/* An item for each trial, which activates @action with its index. */
GMenuModel *ballast_make_trials_menu (BallastComparison *comparison, const char *action);

/* Opens @menu at a point of @parent. *@popover is made the first time, and is the caller's to unparent. */
void ballast_pop_up_menu (GtkWidget **popover, GMenuModel *menu, GtkWidget *parent, double x, double y);

/*
 * GTK 4.8 never frees a section that a popover has shown. This holds those of all menus in @widget, and empties them as
 * it is freed.
 */
GPtrArray *ballast_collect_menu_sections (GtkWidget *widget);

G_END_DECLS
