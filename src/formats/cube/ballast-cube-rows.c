#include "formats/cube/ballast-cube-rows-private.h"

#include "formats/ballast-codec-private.h"
#include "model/ballast-arrays-private.h"

#include <float.h>
#include <math.h>

#define INDEX_MARK "CUBEX.INDEX"
#define DATA_MARK "CUBEX.DATA"
#define COMPRESSED_MARK "ZCUBEX.DATA"

/* No deflated data stands for more. */
#define MAX_DEFLATE_RATIO 1032

/* Places in N.index. */
enum
{
  BYTE_ORDER_AT = sizeof INDEX_MARK - 1,
  KIND_AT = BYTE_ORDER_AT + 6,
  COUNT_AT = KIND_AT + 1,
  POSITIONS_AT = COUNT_AT + 4,
};

enum
{
  SPARSE = 1,
  DENSE = 3,
};

/* A compressed N.data has the number of its rows, and for each its place when inflated, its place and its size. */
enum
{
  TABLE_AT = sizeof COMPRESSED_MARK - 1 + 8,
  ENTRY_SIZE = 24,
};

/* A row this small takes less memory than its summaries do, and far less time to copy than to read. */
#define SMALL_ROW_SIZE 64

typedef struct
{
  guint64 offset;
  guint64 size; /* 0 if there is no row */
} Row;

struct _BallastCubeRows
{
  BallastCubeArchive *archive;
  const BallastCubeAnchor *anchor;
  const BallastCubeMember *data;
  gboolean is_big_endian;
  gboolean is_compressed;
  gsize row_size;
  Row *rows;    /* by node */
  guint8 *held; /* all the data, if its rows are small */
};

static const BallastCubeMember *
find_member (BallastCubeArchive *archive, const BallastCubeMetric *metric, const char *ending, GError **error)
{
  g_autofree char *name = g_strdup_printf ("%u.%s", metric->id, ending);

  return ballast_cube_archive_find (archive, name, error);
}

gboolean
ballast_cube_metric_has_members (const BallastCubeMetric *metric, BallastCubeArchive *archive)
{
  return find_member (archive, metric, "index", NULL) != NULL || find_member (archive, metric, "data", NULL) != NULL;
}

void
ballast_cube_rows_free (BallastCubeRows *self)
{
  g_free (self->rows);
  g_free (self->held);
  g_free (self);
}

static inline guint64
decode_unsigned (const BallastCubeRows *self, const guint8 *bytes, guint size)
{
  guint64 number = 0;

  if (size == sizeof number)
    {
      memcpy (&number, bytes, sizeof number);
      return self->is_big_endian ? GUINT64_FROM_BE (number) : GUINT64_FROM_LE (number);
    }
  for (guint i = 0; i < size; i++)
    number = number << 8 | bytes[self->is_big_endian ? i : size - 1 - i];
  return number;
}

static inline double
decode_real (const BallastCubeRows *self, const guint8 *bytes)
{
  guint64 bits = decode_unsigned (self, bytes, sizeof bits);
  double real = 0;

  memcpy (&real, &bits, sizeof real);
  return real;
}

static inline double
decode (const BallastCubeRows *self, const BallastCubeField *field, const guint8 *value)
{
  const guint8 *bytes = value + field->offset;
  guint64 sign = (guint64) 1 << (8 * field->size - 1) % 64;

  if (field->number == BALLAST_CUBE_UNSIGNED)
    return (double) decode_unsigned (self, bytes, field->size);
  if (field->number == BALLAST_CUBE_SIGNED)
    return (double) (gint64) ((decode_unsigned (self, bytes, field->size) ^ sign) - sign);

  double real = decode_real (self, bytes);

  if (field->number == BALLAST_CUBE_QUOTIENT && real != 0)
    real /= decode_real (self, bytes + sizeof real);
  for (guint at = sizeof real; field->number == BALLAST_CUBE_REALS && at < field->size; at += sizeof real)
    real += decode_real (self, bytes + at);

  /* An extreme of nothing keeps the value that it started with. */
  if (field->combine != BALLAST_COMBINE_SUM && fabs (real) >= DBL_MAX)
    return 0;
  return isfinite (real) ? real : NAN;
}

static int
compare_node_ids (gconstpointer a, gconstpointer b, gpointer nodes)
{
  return ballast_compare_indexes (&((const BallastCubeNode *) nodes)[*(const guint32 *) a].id,
                                  &((const BallastCubeNode *) nodes)[*(const guint32 *) b].id);
}

/*
 * The node at each of an index's positions. An inclusive metric has each root and then, for each node of its tree in
 * pre-order, all the children. A simple one goes by id, and an exclusive one in pre-order.
 */
static GArray *
list_nodes_by_position (const BallastCubeAnchor *anchor, const BallastCubeMetric *metric)
{
  const BallastCubeNode *nodes = (const BallastCubeNode *) anchor->nodes->data;
  gboolean is_inclusive = g_str_equal (metric->type, "INCLUSIVE");
  GArray *order = ballast_index_array_new ();

  for (guint node = 0; node < anchor->nodes->len; node++)
    {
      if (!is_inclusive || nodes[node].parent == BALLAST_NONE)
        ballast_index_array_add (order, node);
      for (guint child = node + 1; is_inclusive && child < nodes[node].end; child = nodes[child].end)
        ballast_index_array_add (order, child);
    }
  if (g_str_equal (metric->type, "SIMPLE"))
    g_array_sort_with_data (order, compare_node_ids, (gpointer) nodes);
  return order;
}

/* Leaves in @order the node of each row. */
static gboolean
read_index (BallastCubeRows *self, const BallastCubeMember *index, GArray *order, GError **error)
{
  if (index->size < COUNT_AT || index->size > POSITIONS_AT + 4 * (guint64) order->len)
    return ballast_cube_member_fail (index, 0, error);

  g_autofree guint8 *bytes = g_malloc (index->size);

  if (!ballast_cube_archive_read (self->archive, index, 0, bytes, index->size, error))
    return FALSE;
  self->is_big_endian = bytes[BYTE_ORDER_AT] == 0;
  if (memcmp (bytes, INDEX_MARK, strlen (INDEX_MARK)) != 0 || decode_unsigned (self, bytes + BYTE_ORDER_AT, 4) != 1)
    return ballast_cube_member_fail (index, 0, error);
  if (bytes[KIND_AT] == DENSE)
    return TRUE;

  /* Where there is no row, Cube's library writes no count either. */
  if (bytes[KIND_AT] != SPARSE ||
      (index->size != COUNT_AT &&
       (index->size < POSITIONS_AT || index->size != POSITIONS_AT + 4 * decode_unsigned (self, bytes + COUNT_AT, 4))))
    return ballast_cube_member_fail (index, KIND_AT, error);

  g_autoptr (GArray) unused = g_array_copy (order);

  g_array_set_size (order, 0);
  for (gsize at = POSITIONS_AT; at < index->size; at += 4)
    {
      guint position = decode_unsigned (self, bytes + at, 4);

      if (position >= unused->len || ballast_index_at (unused, position) == BALLAST_NONE)
        return ballast_cube_member_fail (index, at, error);
      ballast_index_array_add (order, ballast_index_at (unused, position));
      g_array_index (unused, guint32, position) = BALLAST_NONE;
    }
  return TRUE;
}

static gboolean
place_compressed_rows (BallastCubeRows *self, const GArray *order, GError **error)
{
  guint8 count[8];

  if (!ballast_cube_archive_read (self->archive, self->data, TABLE_AT - sizeof count, count, sizeof count, error))
    return FALSE;

  guint64 n_rows = decode_unsigned (self, count, sizeof count);

  if (n_rows > order->len)
    return ballast_cube_member_fail (self->data, TABLE_AT - sizeof count, error);

  g_autofree guint8 *table = g_malloc (n_rows * ENTRY_SIZE);
  guint64 start = TABLE_AT + n_rows * ENTRY_SIZE;
  guint64 end = start;

  if (!ballast_cube_archive_read (self->archive, self->data, TABLE_AT, table, n_rows * ENTRY_SIZE, error))
    return FALSE;
  for (gsize at = 0; at < n_rows * ENTRY_SIZE; at += ENTRY_SIZE)
    {
      guint64 inflated_at = decode_unsigned (self, table + at, 8);
      guint64 number = inflated_at / self->row_size;
      Row row = { start + decode_unsigned (self, table + at + 8, 8), decode_unsigned (self, table + at + 16, 8) };

      if (row.size == 0)
        continue;
      if (inflated_at % self->row_size != 0 || number >= order->len || row.size > self->data->size - end ||
          row.size > 2 * self->row_size + 1024 || row.size < self->row_size / MAX_DEFLATE_RATIO ||
          ballast_cube_rows_has (self, ballast_index_at (order, number)))
        return ballast_cube_member_fail (self->data, TABLE_AT + at, error);
      self->rows[ballast_index_at (order, number)] = row;
      end += row.size;
    }
  return end == self->data->size || ballast_cube_member_fail (self->data, end, error);
}

static gboolean
place_rows (BallastCubeRows *self, const GArray *order, GError **error)
{
  char mark[sizeof COMPRESSED_MARK] = "";
  guint64 end = strlen (DATA_MARK) + (guint64) order->len * self->row_size;

  if (!ballast_cube_archive_read (self->archive, self->data, 0, mark, MIN (self->data->size, sizeof mark - 1), error))
    return FALSE;
  self->is_compressed = g_str_equal (mark, COMPRESSED_MARK);
  if (self->is_compressed)
    return place_compressed_rows (self, order, error);
  if (!g_str_has_prefix (mark, DATA_MARK))
    return ballast_cube_member_fail (self->data, 0, error);
  if (self->data->size != end)
    return ballast_cube_member_fail (self->data, MIN (self->data->size, end), error);

  for (gsize i = 0; i < order->len; i++)
    self->rows[ballast_index_at (order, i)] = (Row){ strlen (DATA_MARK) + i * self->row_size, self->row_size };
  if (self->row_size > SMALL_ROW_SIZE)
    return TRUE;

  self->held = g_malloc (end);
  return ballast_cube_archive_read (self->archive, self->data, 0, self->held, end, error);
}

BallastCubeRows *
ballast_cube_rows_open (BallastCubeArchive *archive, const BallastCubeAnchor *anchor, const BallastCubeMetric *metric,
                        guint value_size, GError **error)
{
  g_autoptr (BallastCubeRows) self = g_new (BallastCubeRows, 1);
  g_autoptr (GArray) order = list_nodes_by_position (anchor, metric);
  const BallastCubeMember *index = find_member (archive, metric, "index", error);

  *self = (BallastCubeRows){ archive, anchor, .row_size = (gsize) value_size * anchor->n_locations,
                             .rows = g_new0 (Row, anchor->nodes->len) };
  if (index == NULL || !read_index (self, index, order, error))
    return NULL;
  if (order->len == 0)
    return g_steal_pointer (&self);

  self->data = find_member (archive, metric, "data", error);
  return self->data != NULL && place_rows (self, order, error) ? g_steal_pointer (&self) : NULL;
}

gboolean
ballast_cube_rows_has (const BallastCubeRows *self, guint node)
{
  return self->rows[node].size > 0;
}

gboolean
ballast_cube_rows_read (const BallastCubeRows *self, const BallastCubeField *field, guint node, guint first_thread,
                        guint n_threads, double *values, GError **error)
{
  const BallastCubeLocation *threads = &g_array_index (self->anchor->threads, BallastCubeLocation, first_thread);
  Row row = self->rows[node];
  gsize skipped = 0;

  if (n_threads == 1 && !self->is_compressed)
    {
      skipped = (gsize) threads->id * field->value_size;
      row = (Row){ row.offset + skipped, field->value_size };
    }

  g_autofree guint8 *stored = self->held == NULL ? g_malloc (row.size) : NULL;
  g_autofree guint8 *inflated = self->is_compressed ? g_malloc (self->row_size) : NULL;
  const guint8 *bytes = self->held != NULL ? self->held + row.offset : self->is_compressed ? inflated : stored;

  if (self->held == NULL && !ballast_cube_archive_read (self->archive, self->data, row.offset, stored, row.size, error))
    return FALSE;
  if (self->is_compressed && !ballast_codec_decompress (stored, row.size, inflated, self->row_size))
    return ballast_cube_member_fail (self->data, row.offset, error);

  for (guint i = 0; i < n_threads; i++)
    values[i] = decode (self, field, bytes + ((gsize) threads[i].id * field->value_size - skipped));
  return TRUE;
}
