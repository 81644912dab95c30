#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Distinct texts, numbered in the order in which they came, so that arrays can be indexed by them. Number 0 is NULL. */
typedef struct
{
  GStringChunk *chunk;
  GPtrArray *texts;
  GHashTable *numbers;
} BallastTextList;

void ballast_text_list_init (BallastTextList *self);
void ballast_text_list_clear (BallastTextList *self);

guint ballast_text_list_ensure (BallastTextList *self, const char *text);

static inline const char *
ballast_text_list_get (const BallastTextList *self, guint number)
{
  return self->texts->pdata[number];
}

G_END_DECLS
