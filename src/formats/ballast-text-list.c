#include "formats/ballast-text-list-private.h"

void
ballast_text_list_init (BallastTextList *self)
{
  *self =
      (BallastTextList){ g_string_chunk_new (4096), g_ptr_array_new (), g_hash_table_new (g_str_hash, g_str_equal) };
  g_ptr_array_add (self->texts, NULL);
}

void
ballast_text_list_clear (BallastTextList *self)
{
  g_hash_table_unref (self->numbers);
  g_ptr_array_unref (self->texts);
  g_string_chunk_free (self->chunk);
}

guint
ballast_text_list_ensure (BallastTextList *self, const char *text)
{
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->numbers, text));

  if (number == 0)
    {
      number = self->texts->len;
      g_ptr_array_add (self->texts, g_string_chunk_insert (self->chunk, text));
      g_hash_table_insert (self->numbers, self->texts->pdata[number], GUINT_TO_POINTER (number));
    }
  return number;
}
