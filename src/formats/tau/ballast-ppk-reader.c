#include "formats/tau/ballast-ppk-reader-private.h"

#include "formats/ballast-input-private.h"
#include "formats/tau/ballast-ppk-layout-private.h"
#include "formats/tau/ballast-tau-builder-private.h"
#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>

#define LEAST_STATISTIC_ID (-7)

#define MAGIC_SIZE (sizeof BALLAST_PPK_MAGIC - 1)

/* After the first fault every read gives zeros, so only loops need to look for it. */
typedef struct
{
  BallastInput *input;
  const guint8 *at;
  const guint8 *end;
  guint64 end_offset;
  GByteArray *joined; /* a field that spans blocks */
  const char *part;   /* of the file, for messages */
  GError *error;

  BallastTrialBuilder *builder;
  BallastTauBuilder *tau;
  GString *text;
  GPtrArray *groups;
  GArray *slot_of_timer;
  GArray *index_of_event;
  guint n_columns;
  guint max_rows; /* of timers, and of threads */
  double *record;
  GByteArray *statistics; /* what follows their mark; NULL if the threads are real */
} Reader;

static guint64
get_offset (const Reader *self)
{
  return self->end_offset - (self->end - self->at);
}

G_GNUC_PRINTF (3, 4)
static void
fail (Reader *self, BallastError code, const char *format, ...)
{
  va_list arguments;

  if (self->error != NULL)
    return;

  va_start (arguments, format);
  self->error = g_error_new_valist (BALLAST_ERROR, code, format, arguments);
  va_end (arguments);
}

static gboolean
next_block (Reader *self)
{
  guint8 *data = NULL;
  gsize length = 0;

  if (self->error != NULL || !ballast_input_read (self->input, &data, &length, &self->error) || length == 0)
    return FALSE;

  self->at = data;
  self->end = data + length;
  self->end_offset += length;
  return TRUE;
}

static const guint8 *
take_across_blocks (Reader *self, gsize size)
{
  g_byte_array_set_size (self->joined, 0);
  while (self->joined->len < size)
    {
      if (self->at == self->end && !next_block (self))
        {
          fail (self, BALLAST_ERROR_DAMAGED, _ ("The file is cut off."));
          g_byte_array_set_size (self->joined, size);
          return memset (self->joined->data, 0, size);
        }

      gsize length = MIN (size - self->joined->len, (gsize) (self->end - self->at));

      g_byte_array_append (self->joined, self->at, length);
      self->at += length;
    }
  return self->joined->data;
}

static inline const guint8 *
take (Reader *self, gsize size)
{
  if (G_UNLIKELY (self->at == self->end || (gsize) (self->end - self->at) < size))
    return take_across_blocks (self, size);

  self->at += size;
  return self->at - size;
}

static inline gint32
decode_int (const guint8 *bytes)
{
  gint32 value;

  memcpy (&value, bytes, sizeof value);
  return GINT32_FROM_BE (value);
}

static inline double
decode_double (const guint8 *bytes)
{
  guint64 bits;
  double value;

  memcpy (&bits, bytes, sizeof bits);
  bits = GUINT64_FROM_BE (bits);
  memcpy (&value, &bits, sizeof value);
  return value;
}

static gint32
read_int (Reader *self)
{
  return decode_int (take (self, 4));
}

/* A count only bounds a loop: memory grows as entries really arrive. */
static guint
read_count (Reader *self, guint limit)
{
  gint32 count = read_int (self);

  if (count < 0)
    fail (self, BALLAST_ERROR_DAMAGED, _ ("A count is negative (%d): the file is damaged."), count);
  else if ((guint) count > limit)
    fail (self, BALLAST_ERROR_LIMIT, _ ("A count of %'d is past the limit of %'u."), count, limit);

  return self->error == NULL ? count : 0;
}

static gboolean
check_index (Reader *self, gint32 index, guint length)
{
  if (G_LIKELY ((guint) index < length))
    return TRUE;

  fail (self, BALLAST_ERROR_DAMAGED, _ ("An entry refers to number %d in a list of %u: the file is damaged."), index,
        length);
  return FALSE;
}

/* @kept is nullable. */
static void
take_many (Reader *self, guint size, GByteArray *kept)
{
  for (guint step = 0; size > 0 && self->error == NULL; size -= step)
    {
      step = MIN (size, 4096);

      const guint8 *bytes = take (self, step);

      if (kept != NULL)
        g_byte_array_append (kept, bytes, step);
    }
}

static gunichar
decode_surrogate (const guint8 *bytes)
{
  return (bytes[1] & 0x0f) << 6 | (bytes[2] & 0x3f);
}

/* Java's modified UTF-8 writes a character above U+FFFF as its two surrogates. The result lasts until the next call. */
static const char *
read_text (Reader *self)
{
  const guint8 *header = take (self, 2);
  gsize length = (gsize) header[0] << 8 | header[1];
  const guint8 *bytes = take (self, length);
  gsize copied = 0;

  g_string_append_len (g_string_truncate (self->text, 0), (const char *) bytes, (gssize) length);
  if (G_LIKELY (strcspn (self->text->str, "\xed\xc0") == length))
    return self->text->str;

  g_string_truncate (self->text, 0);
  for (gsize i = 0; i < length; i++)
    {
      gboolean is_pair = bytes[i] == 0xed && i + 6 <= length && (bytes[i + 1] & 0xf0) == 0xa0 && bytes[i + 3] == 0xed &&
                         (bytes[i + 4] & 0xf0) == 0xb0;
      gboolean is_nul = bytes[i] == 0xc0 && i + 2 <= length && bytes[i + 1] == 0x80;

      if (G_LIKELY (!is_pair && !is_nul && bytes[i] != 0))
        continue;

      g_string_append_len (self->text, (const char *) bytes + copied, (gssize) (i - copied));
      g_string_append_unichar (
          self->text,
          is_pair ? 0x10000 + (decode_surrogate (bytes + i) << 10 | decode_surrogate (bytes + i + 3)) : 0xfffd);
      copied = i + (is_pair ? 6 : is_nul ? 2 : 1);
      i = copied - 1;
    }
  if (copied < length)
    g_string_append_len (self->text, (const char *) bytes + copied, (gssize) (length - copied));

  return self->text->str;
}

static GPtrArray *
read_texts (Reader *self, guint limit)
{
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);

  for (guint n = read_count (self, limit); n > 0 && self->error == NULL; n--)
    g_ptr_array_add (texts, g_strdup (read_text (self)));
  return texts;
}

/* BALLAST_NONE for the negative ids of ParaProf's statistics, which are no threads. */
static guint
read_thread_id (Reader *self)
{
  gint32 rank = read_int (self);
  gint32 context = read_int (self);
  gint32 number = read_int (self);

  if (MIN (rank, MIN (context, number)) < LEAST_STATISTIC_ID)
    fail (self, BALLAST_ERROR_DAMAGED, _ ("A thread has a negative number: the file is damaged."));
  if (rank < 0 || context < 0 || number < 0)
    return BALLAST_NONE;
  return ballast_trial_builder_add_thread (self->builder, rank, context, number);
}

static void
read_metadata (Reader *self, guint thread, gboolean is_kept)
{
  g_autoptr (GString) name = g_string_new (NULL);

  for (guint n = read_count (self, BALLAST_PPK_MAX_ENTRIES); n > 0 && self->error == NULL; n--)
    {
      g_string_assign (name, read_text (self));

      const char *value = read_text (self);

      if (is_kept)
        ballast_trial_builder_add_metadata (self->builder, thread, name->str, value);
    }
}

static void
read_reserved (Reader *self)
{
  guint size = read_count (self, G_MAXINT32);
  guint mark_size = strlen (BALLAST_PPK_STATISTICS_MARK);

  if (size >= mark_size)
    {
      if (memcmp (take (self, mark_size), BALLAST_PPK_STATISTICS_MARK, mark_size) == 0)
        self->statistics = g_byte_array_new ();
      size -= mark_size;
    }
  take_many (self, size, self->statistics);
}

static void
read_header (Reader *self)
{
  /* Translators: this and those like it begin "%s, at byte %s of the unpacked data: ". */
  self->part = _ ("In the header");
  if (memcmp (take (self, MAGIC_SIZE), BALLAST_PPK_MAGIC, MAGIC_SIZE) != 0)
    fail (self, BALLAST_ERROR_NOT_A_PROFILE, _ ("The file does not start as a packed profile does."));

  gint32 version = read_int (self);
  gint32 oldest_reader = read_int (self);

  if (oldest_reader > BALLAST_PPK_VERSION || version < 1)
    fail (self, BALLAST_ERROR_UNSUPPORTED,
          _ ("This packed profile has version %d and needs a reader of version %d. Versions 1 to %d can be read."),
          version, oldest_reader, BALLAST_PPK_VERSION);

  guint header_size = read_count (self, G_MAXINT32);
  guint64 header_end = get_offset (self) + header_size;

  if (version >= 2)
    {
      read_reserved (self);
      self->part = _ ("In the metadata");
      read_metadata (self, BALLAST_NONE, TRUE);
      for (guint n = read_count (self, BALLAST_PPK_MAX_ENTRIES); n > 0 && self->error == NULL; n--)
        {
          guint thread = read_thread_id (self);

          read_metadata (self, thread, thread != BALLAST_NONE);
        }
    }

  /* A later version may have added to the header. ParaProf does not check the size of one that it knows. */
  if (version != 2 && header_end > get_offset (self))
    take_many (self, header_end - get_offset (self), NULL);
}

static void
read_metrics (Reader *self)
{
  self->part = _ ("In the list of metrics");

  g_autoptr (GPtrArray) names = read_texts (self, BALLAST_PPK_MAX_METRICS);

  if (names->len == 0)
    fail (self, BALLAST_ERROR_DAMAGED, _ ("The profile has no metric."));
  if (names->len == 0 || self->error != NULL)
    return;

  ballast_tau_builder_set_metrics (self->tau, (const char *const *) names->pdata, names->len);
  self->n_columns = ballast_column_count (names->len);
  self->max_rows = MIN (BALLAST_PPK_MAX_ENTRIES, BALLAST_PPK_MAX_CELLS / names->len);
  self->record = g_new (double, self->n_columns);
}

static void
read_definitions (Reader *self)
{
  g_autoptr (GString) groups = g_string_new (NULL);

  self->part = _ ("In the list of timers");
  self->groups = read_texts (self, BALLAST_PPK_MAX_GROUPS);
  for (guint n = read_count (self, self->max_rows); n > 0 && self->error == NULL; n--)
    {
      const char *name = read_text (self);

      g_string_truncate (groups, 0);
      for (guint n_groups = read_count (self, self->groups->len + 64); n_groups > 0 && self->error == NULL; n_groups--)
        {
          gint32 group = read_int (self);

          if (check_index (self, group, self->groups->len) && groups->len <= BALLAST_TAU_MAX_GROUPS_SIZE)
            g_string_append_printf (groups, "%s|", (const char *) self->groups->pdata[group]);
        }
      ballast_index_array_add (self->slot_of_timer, ballast_tau_builder_add_timer (self->tau, name, groups->str));
    }
  if (self->error != NULL)
    return;

  self->part = _ ("In the list of user events");
  for (guint n = read_count (self, BALLAST_PPK_MAX_ENTRIES); n > 0 && self->error == NULL; n--)
    ballast_index_array_add (self->index_of_event, ballast_trial_builder_add_event (self->builder, read_text (self)));
}

/* Where a timer's statistics start; after the last timer's come those of the user events. */
static gsize
locate_statistics (Reader *self, guint timer)
{
  return 4 + (gsize) timer * self->n_columns * BALLAST_PPK_SUMMARY_SIZE;
}

static void
add_summaries (Reader *self, guint timer)
{
  const guint8 *bytes = self->statistics->data + locate_statistics (self, timer);

  for (guint column = 0; column < self->n_columns; column++, bytes += BALLAST_PPK_SUMMARY_SIZE)
    {
      BallastSummary summary = {
        .sum = self->record[column],
        .squares = decode_double (bytes),
        .min = decode_double (bytes + 8),
        .max = decode_double (bytes + 16),
        .n_ran = MIN ((guint32) decode_int (bytes + 24), ballast_trial_builder_peek (self->builder)->n_threads),
        .worst = BALLAST_NONE,
      };

      ballast_trial_builder_add_summary (self->builder, ballast_index_at (self->slot_of_timer, timer), column,
                                         &summary);
    }
}

/* The file's record has the trial's own order of columns. */
static void
read_timer_records (Reader *self, gboolean is_kept)
{
  gsize n_columns = self->n_columns;

  for (guint n = read_count (self, BALLAST_PPK_MAX_ENTRIES); n > 0 && self->error == NULL; n--)
    {
      const guint8 *bytes = take (self, 4 + 8 * n_columns);
      gint32 timer = decode_int (bytes);

      if (!check_index (self, timer, self->slot_of_timer->len))
        return;

      if (!is_kept)
        continue;
      for (gsize column = 0; column < n_columns; column++)
        self->record[column] = decode_double (bytes + 4 + 8 * column);
      if (self->statistics != NULL)
        add_summaries (self, timer);
      else
        ballast_trial_builder_add_values (self->builder, ballast_index_at (self->slot_of_timer, timer), self->record);
    }
}

static void
read_event_records (Reader *self, gboolean is_kept)
{
  for (guint n = read_count (self, BALLAST_PPK_MAX_ENTRIES); n > 0 && self->error == NULL; n--)
    {
      const guint8 *bytes = take (self, 40);
      gint32 event = decode_int (bytes);
      BallastEventRecord record = {
        .count = (guint32) decode_int (bytes + 4),
        .min = decode_double (bytes + 8),
        .max = decode_double (bytes + 16),
        .mean = decode_double (bytes + 24),
        .sum_of_squares = decode_double (bytes + 32),
      };

      if (!check_index (self, event, self->index_of_event->len) || !is_kept)
        continue;

      guint index = ballast_index_at (self->index_of_event, event);
      gsize place = locate_statistics (self, self->slot_of_timer->len) + 4 * (gsize) event;

      if (self->statistics != NULL)
        ballast_trial_builder_add_event_summary (self->builder, index, &record,
                                                 decode_int (self->statistics->data + place));
      else
        ballast_trial_builder_add_event_record (self->builder, index, &record);
    }
}

static void
read_sums (Reader *self)
{
  gsize size = locate_statistics (self, self->slot_of_timer->len) + 4 * (gsize) self->index_of_event->len;

  if (read_int (self) != 1 || self->statistics->len != size || decode_int (self->statistics->data) < 0)
    {
      fail (self, BALLAST_ERROR_DAMAGED, _ ("The statistics in the header do not fit the rest: the file is damaged."));
      return;
    }

  ballast_trial_builder_set_summary_only (self->builder, decode_int (self->statistics->data));
  read_thread_id (self);
  read_timer_records (self, TRUE);
  read_event_records (self, TRUE);
}

static void
read_threads (Reader *self)
{
  self->part = _ ("In the threads’ values");
  if (self->statistics != NULL)
    {
      read_sums (self);
      return;
    }

  for (guint n = read_count (self, self->max_rows); n > 0 && self->error == NULL; n--)
    {
      guint thread = read_thread_id (self);
      gboolean is_kept = thread != BALLAST_NONE;

      if (is_kept && !ballast_trial_builder_begin_thread (self->builder, thread))
        fail (self, BALLAST_ERROR_DAMAGED, _ ("A thread occurs twice: the file is damaged."));
      if (self->error != NULL)
        return;

      read_timer_records (self, is_kept);
      read_event_records (self, is_kept);
      if (is_kept)
        ballast_trial_builder_end_thread (self->builder);
    }
}

/* Reads on to the checksum, which also tells whether damage lies behind a fault that was found earlier. */
static void
read_to_end (Reader *self)
{
  guint64 offset = get_offset (self);
  g_autoptr (GError) fault = g_steal_pointer (&self->error);

  if (fault != NULL && !g_error_matches (fault, BALLAST_ERROR, BALLAST_ERROR_DAMAGED) &&
      !g_error_matches (fault, BALLAST_ERROR, BALLAST_ERROR_LIMIT))
    {
      self->error = g_steal_pointer (&fault);
      return;
    }

  while (next_block (self))
    continue;

  if (self->error == NULL)
    self->error = g_steal_pointer (&fault);
  else if (fault == NULL)
    return;

  if (self->end_offset > offset)
    fail (self, BALLAST_ERROR_DAMAGED, _ ("More data follows the last thread: the file is damaged."));
  if (self->error != NULL && self->error->domain == BALLAST_ERROR)
    {
      g_autofree char *place = g_strdup_printf ("%'" G_GUINT64_FORMAT, offset);

      /* Translators: a part of a file ("In the header") and a byte's position; the cause of an error follows. */
      g_prefix_error (&self->error, _ ("%s, at byte %s of the unpacked data: "), self->part, place);
    }
}

gboolean
ballast_ppk_recognize (const guint8 *head, gsize length)
{
  return length >= MAGIC_SIZE && memcmp (head, BALLAST_PPK_MAGIC, MAGIC_SIZE) == 0;
}

gboolean
ballast_ppk_read (const char *path, BallastTrialBuilder *builder, BallastProgress *progress, GCancellable *cancellable,
                  GError **error)
{
  static void (*const steps[]) (Reader *) = { read_header, read_metrics, read_definitions, read_threads };
  g_autoptr (BallastInput) input = ballast_input_open (path, progress, cancellable, error);

  if (input == NULL)
    return FALSE;

  g_autoptr (BallastTauBuilder) tau = ballast_tau_builder_new (builder);
  Reader reader = {
    .input = input,
    .joined = g_byte_array_sized_new (64),
    .builder = builder,
    .tau = tau,
    .text = g_string_new (NULL),
    .slot_of_timer = ballast_index_array_new (),
    .index_of_event = ballast_index_array_new (),
  };

  for (guint i = 0; i < G_N_ELEMENTS (steps) && reader.error == NULL; i++)
    steps[i](&reader);
  read_to_end (&reader);

  g_clear_pointer (&input, ballast_input_free);
  g_byte_array_unref (reader.joined);
  g_string_free (reader.text, TRUE);
  g_clear_pointer (&reader.groups, g_ptr_array_unref);
  g_array_unref (reader.slot_of_timer);
  g_array_unref (reader.index_of_event);
  g_free (reader.record);
  g_clear_pointer (&reader.statistics, g_byte_array_unref);

  if (reader.error != NULL)
    {
      g_propagate_error (error, reader.error);
      return FALSE;
    }
  return ballast_tau_builder_finish (tau, cancellable, error);
}
