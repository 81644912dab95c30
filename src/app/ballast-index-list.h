#pragma once

#include <gtk/gtk.h>

#include "ballast.h"

G_BEGIN_DECLS

/* An item of a BallastIndexList. */
#define BALLAST_TYPE_INDEX_ITEM (ballast_index_item_get_type ())
G_DECLARE_FINAL_TYPE (BallastIndexItem, ballast_index_item, BALLAST, INDEX_ITEM, GObject)

guint ballast_index_item_get_index (BallastIndexItem *self);

/*
 * A list model of distinct numbers (rows, threads, keys) that makes an object only for those on screen. It is its own
 * selection model: one number is selected, wherever it moves.
 */
#define BALLAST_TYPE_INDEX_LIST (ballast_index_list_get_type ())
G_DECLARE_DERIVABLE_TYPE (BallastIndexList, ballast_index_list, BALLAST, INDEX_LIST, GObject)

struct _BallastIndexListClass
{
  GObjectClass parent_class;
};

BallastIndexList *ballast_index_list_new (void);
guint ballast_index_list_get_length (BallastIndexList *self);

/* The list's own array of guint, only to be read. */
GArray *ballast_index_list_get_all (BallastIndexList *self);

/* These give %BALLAST_NONE for a position past the end, and for a number that is not listed. */
guint ballast_index_list_get (BallastIndexList *self, guint position);
guint ballast_index_list_find (BallastIndexList *self, guint index);

/* @added, an array of guint, may be %NULL. */
void ballast_index_list_splice (BallastIndexList *self, guint position, guint n_removed, GArray *added);

/*
 * Replaces the whole list. Items keep their positions and stand for other numbers, so "items-changed" tells only of the
 * length; the signal "refilling", with the new length, comes before, and "refilled" after.
 */
void ballast_index_list_replace (BallastIndexList *self, GArray *indices);

/* The property "selected": a number, or %BALLAST_NONE. Selecting one unselects all others. */
guint ballast_index_list_get_selected (BallastIndexList *self);
void ballast_index_list_select (BallastIndexList *self, guint index);

/* Lets the user select more numbers beside that one. */
void ballast_index_list_allow_several (BallastIndexList *self);
gboolean ballast_index_list_has_several_selected (BallastIndexList *self);

/* Makes another of the selected numbers the property's value, and keeps the rest selected. */
void ballast_index_list_lead_with (BallastIndexList *self, guint index);

/* The selected numbers that are listed, in their order. */
GArray *ballast_index_list_dup_selection (BallastIndexList *self);

G_END_DECLS
