#pragma once

#include "app/ballast-table.h"

G_BEGIN_DECLS

/* A searchable table of numbered entries, such as metadata keys or threads. It emits "activated" with an entry. */
#define BALLAST_TYPE_TEXT_TABLE (ballast_text_table_get_type ())
G_DECLARE_FINAL_TYPE (BallastTextTable, ballast_text_table, BALLAST, TEXT_TABLE, BallastTable)

/* @title and @explanation are translated when they are shown. A search looks at the text columns. */
typedef struct
{
  const char *name;
  const char *title;
  const char *explanation;
  BallastColumnKind kind;
} BallastTextColumn;

/* Each function gets the @user_data of ballast_text_table_set_source(). Only @dup_text is required. */
typedef struct
{
  const BallastTextColumn *columns;
  guint n_columns;
  char *(*dup_text) (gpointer user_data, guint entry, guint column);
  /* What a number column is sorted by. */
  double (*get_number) (gpointer user_data, guint entry, guint column);
  gboolean (*is_listed) (gpointer user_data, guint entry);
  gboolean (*is_marked) (gpointer user_data, guint entry, guint column);
} BallastTextSource;

void ballast_text_table_set_source (BallastTextTable *self, const char *accessible_name,
                                    const BallastTextSource *source, guint n_entries, gpointer user_data);
BallastIndexList *ballast_text_table_get_list (BallastTextTable *self);

/* Lists the entries that hold @text, in any letter case. */
void ballast_text_table_search (BallastTextTable *self, const char *text);

/* Asks the source for everything again. */
void ballast_text_table_reload (BallastTextTable *self);

G_END_DECLS
