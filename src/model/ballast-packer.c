#include "model/ballast-packer-private.h"

#include "model/ballast-arrays-private.h"

struct _BallastPacker
{
  GString *texts; /* each ends in a zero byte */
  GHashTable *index_of_text;
  GStringChunk *kept;
  GString *body;
};

struct _BallastUnpacker
{
  GBytes *bytes;
  const guint8 *next;
  gsize n_left;
  GPtrArray *texts;
  gboolean has_failed;
};

BallastPacker *
ballast_packer_new (void)
{
  BallastPacker *self = g_new0 (BallastPacker, 1);

  self->texts = g_string_new (NULL);
  self->index_of_text = g_hash_table_new (g_str_hash, g_str_equal);
  self->kept = g_string_chunk_new (1 << 16);
  self->body = g_string_new (NULL);
  return self;
}

GBytes *
ballast_packer_finish (BallastPacker *self)
{
  guint32 length = GUINT32_TO_LE (self->texts->len);
  GString *whole = self->body;

  g_string_chunk_free (self->kept);
  g_string_prepend_len (self->texts, (const char *) &length, sizeof length);
  g_string_prepend_len (whole, self->texts->str, (gssize) self->texts->len);
  g_string_free (self->texts, TRUE);
  g_hash_table_unref (self->index_of_text);
  g_free (self);
  return g_string_free_to_bytes (whole);
}

void
ballast_pack_number (BallastPacker *self, guint32 number)
{
  ballast_pack_field (self, &number, 1, BALLAST_WHOLE (guint32));
}

void
ballast_pack_double (BallastPacker *self, double number)
{
  ballast_pack_field (self, &number, 1, BALLAST_WHOLE (double));
}

void
ballast_pack_text (BallastPacker *self, const char *text)
{
  guint index = text != NULL ? ballast_index_table_lookup (self->index_of_text, text) : BALLAST_NONE;

  if (text != NULL && index == BALLAST_NONE)
    {
      g_autofree char *valid = g_utf8_make_valid (text, -1);

      index = g_hash_table_size (self->index_of_text);
      ballast_index_table_insert (self->index_of_text, text, index);
      g_string_append_len (self->texts, valid, (gssize) strlen (valid) + 1);
    }
  ballast_pack_number (self, index);
}

const char *
ballast_packer_keep (BallastPacker *self, const char *text)
{
  return g_string_chunk_insert (self->kept, text);
}

/* Where in memory the byte of this rank lies, counting from the lowest. */
static inline gsize
locate_byte (BallastField field, gsize rank)
{
  return field.offset + (G_BYTE_ORDER == G_LITTLE_ENDIAN ? rank : field.width - 1 - rank);
}

void
ballast_pack_field (BallastPacker *self, const void *elements, gsize n_elements, BallastField field)
{
  gsize start = self->body->len;
  char *out = g_string_set_size (self->body, start + n_elements * field.width)->str + start;

  for (gsize rank = 0; rank < field.width && n_elements > 0; rank++)
    {
      const char *in = (const char *) elements + locate_byte (field, rank);

      for (gsize i = 0; i < n_elements; i++)
        *out++ = in[i * field.stride];
    }
}

void
ballast_pack_array (BallastPacker *self, GArray *array)
{
  gsize size = g_array_get_element_size (array);

  ballast_pack_number (self, array->len);
  ballast_pack_field (self, array->data, array->len, (BallastField){ size, 0, size });
}

gboolean
ballast_unpacker_require (BallastUnpacker *self, gboolean condition)
{
  self->has_failed |= !condition;
  return !self->has_failed;
}

/* NULL after a fault. */
static const guint8 *
take (BallastUnpacker *self, gsize length)
{
  const guint8 *start = self->next;

  if (!ballast_unpacker_require (self, length <= self->n_left))
    return NULL;
  self->next += length;
  self->n_left -= length;
  return start;
}

BallastUnpacker *
ballast_unpacker_new (GBytes *bytes, GStringChunk *texts)
{
  BallastUnpacker *self = g_new0 (BallastUnpacker, 1);

  self->bytes = g_bytes_ref (bytes);
  self->next = g_bytes_get_data (bytes, &self->n_left);
  self->texts = g_ptr_array_new ();

  gsize length = ballast_unpack_count (self, 1);
  const char *table = (const char *) take (self, length);

  if (table == NULL || length == 0 || !ballast_unpacker_require (self, texts != NULL && table[length - 1] == '\0'))
    return self;

  char *kept = g_string_chunk_insert_len (texts, table, (gssize) length);

  for (char *text = kept; text < kept + length; text += strlen (text) + 1)
    if (ballast_unpacker_require (self, g_utf8_validate (text, -1, NULL)))
      g_ptr_array_add (self->texts, text);
  return self;
}

gboolean
ballast_unpacker_finish (BallastUnpacker *self)
{
  gboolean is_sound = ballast_unpacker_require (self, self->n_left == 0);

  g_bytes_unref (self->bytes);
  g_ptr_array_unref (self->texts);
  g_free (self);
  return is_sound;
}

void
ballast_unpack_field (BallastUnpacker *self, void *elements, gsize n_elements, BallastField field)
{
  const guint8 *in = take (self, n_elements * field.width);

  for (gsize rank = 0; rank < field.width && n_elements > 0; rank++)
    {
      guint8 *out = (guint8 *) elements + locate_byte (field, rank);

      for (gsize i = 0; i < n_elements; i++)
        out[i * field.stride] = in != NULL ? *in++ : 0;
    }
}

guint32
ballast_unpack_number (BallastUnpacker *self)
{
  const guint8 *in = take (self, sizeof (guint32));
  guint32 number = 0;

  if (in != NULL)
    memcpy (&number, in, sizeof number);
  return GUINT32_FROM_LE (number);
}

guint32
ballast_unpack_below (BallastUnpacker *self, guint32 limit)
{
  guint32 number = ballast_unpack_number (self);

  return ballast_unpacker_require (self, number < limit) ? number : 0;
}

guint32
ballast_unpack_count (BallastUnpacker *self, gsize item_size)
{
  guint32 count = ballast_unpack_number (self);

  return ballast_unpacker_require (self, count <= self->n_left / item_size) ? count : 0;
}

double
ballast_unpack_double (BallastUnpacker *self)
{
  double number = 0;

  ballast_unpack_field (self, &number, 1, BALLAST_WHOLE (double));
  return number;
}

const char *
ballast_unpack_nullable_text (BallastUnpacker *self)
{
  guint32 index = ballast_unpack_number (self);

  if (index == BALLAST_NONE)
    return NULL;
  return ballast_unpacker_require (self, index < self->texts->len) ? self->texts->pdata[index] : "";
}

const char *
ballast_unpack_text (BallastUnpacker *self)
{
  const char *text = ballast_unpack_nullable_text (self);

  ballast_unpacker_require (self, text != NULL);
  return text != NULL ? text : "";
}

GArray *
ballast_unpack_array (BallastUnpacker *self, guint element_size)
{
  guint length = ballast_unpack_count (self, element_size);
  GArray *array = g_array_set_size (g_array_sized_new (FALSE, FALSE, element_size, length), length);

  ballast_unpack_field (self, array->data, length, (BallastField){ element_size, 0, element_size });
  return array;
}
