/* HPCToolkit's databases up to 2022: an experiment.xml, and perhaps a file of values for each thread. */

#include "formats/hpctoolkit/ballast-hpc-xml-reader-private.h"

#include "formats/ballast-content-private.h"
#include "formats/ballast-input-private.h"
#include "formats/ballast-text-private.h"
#include "formats/ballast-xml-relay-private.h"
#include "formats/hpctoolkit/ballast-hpc-total-private.h"
#include "formats/hpctoolkit/ballast-hpc-xml-tree-private.h"
#include "formats/hpctoolkit/ballast-hpc-xml-values-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define ROOT "HPCToolkitExperiment"

/* What hpcprof writes around a metric's description, in the first table of the file. */
#define DESCRIPTION_START " md=\""
#define DESCRIPTION_END "\" em=\""
#define METRIC_TABLE_SIZE (1 << 20)

typedef struct
{
  BallastTrialBuilder *builder;
  gsize copy_limit;
  const BallastFolder *folder;
  BallastHpcXmlHeader *header;
  BallastHpcXmlTree *tree;
  gboolean has_root;
  gboolean is_in_tree;
  gboolean has_further_data;
} Reader;

static void
reader_clear (Reader *self)
{
  g_clear_pointer (&self->tree, ballast_hpc_xml_tree_free);
  g_clear_pointer (&self->header, ballast_hpc_xml_header_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

gboolean
ballast_hpc_xml_recognize (const guint8 *head, gsize length)
{
  static const char *const marks[] = {
    "<" ROOT, "<!DOCTYPE " ROOT, "<HPCVIEWER", "<!DOCTYPE HPCVIEWER", "<CSPROFILE", "<!DOCTYPE CSPROFILE",
  };
  gsize start = ballast_content_find_text (head, length);

  for (guint i = 0; i < G_N_ELEMENTS (marks) && start < length && head[start] == '<'; i++)
    if (memmem (head, length, marks[i], strlen (marks[i])) != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
is_experiment (const char *name)
{
  return g_ascii_strcasecmp (name, "experiment.xml") == 0 || g_ascii_strcasecmp (name, "experiment.xml.gz") == 0;
}

static char *
find_experiment (const BallastFolder *folder)
{
  for (guint i = 0; i < folder->names->len; i++)
    if (is_experiment (ballast_folder_get_name (folder, i)))
      return ballast_folder_build_path (folder, ballast_folder_get_name (folder, i));
  return NULL;
}

/* A file of that name is taken for a damaged one, unless it is a profile of another kind. */
gboolean
ballast_hpc_xml_recognize_folder (const BallastFolder *folder)
{
  g_autofree char *path = find_experiment (folder);
  const BallastFormat *format = path != NULL ? ballast_format_of_file (path) : NULL;

  return path != NULL && (format == NULL || format->read == ballast_hpc_xml_read);
}

gboolean
ballast_hpc_xml_is_part (const BallastFolder *folder, const char *name, gboolean is_folder)
{
  return !is_folder && is_experiment (name);
}

static gboolean
start_root (Reader *self, BallastXml *xml, const char *element, GError **error)
{
  const char *version = ballast_xml_get_attribute (xml, "version");

  if (g_str_equal (element, "HPCVIEWER") || g_str_equal (element, "CSPROFILE"))
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNSUPPORTED,
                 _ ("This is HPCToolkit’s early %s format, which cannot be read."), element);
  else if (!g_str_equal (element, ROOT))
    g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_NOT_A_PROFILE,
                         _ ("The file holds XML that is not a profile."));
  else if (version != NULL && g_ascii_strtoull (version, NULL, 10) > 2)
    g_set_error (
        error, BALLAST_ERROR, BALLAST_ERROR_UNSUPPORTED,
        _ ("Version %s of this file holds no values. Run a newer hpcprof on the measurements, which writes meta.db."),
        version);
  else
    self->has_root = TRUE;

  if (self->has_root && version != NULL)
    ballast_trial_builder_add_metadata (self->builder, BALLAST_NONE, "Database Version", version);
  return self->has_root;
}

/* Stored extremes and deviations hold for one statement only. Per-thread values make up for them. */
static gboolean
can_merge_lines (Reader *self)
{
  const BallastHpcMetrics *metrics = self->header->metrics;
  gboolean has_threads = self->header->thread_columns->len > 0 && ballast_hpc_thread_files_exist (self->folder);

  for (guint i = 0; i < metrics->columns->len; i++)
    {
      const BallastHpcColumn *column = ballast_hpc_metrics_get_column (metrics, i);

      if (!ballast_hpc_column_holds_sum (column) && column->role != BALLAST_HPC_COUNT &&
          (column->role == BALLAST_HPC_SUM || !has_threads))
        return FALSE;
    }
  return TRUE;
}

static gboolean
on_start (gpointer data, BallastXml *xml, const char *element, GError **error)
{
  Reader *self = data;

  if (self->is_in_tree)
    ballast_hpc_xml_tree_start (self->tree, xml, element);
  else if (!self->has_root)
    return start_root (self, xml, element, error);
  else if (self->tree != NULL)
    self->has_further_data |= g_str_has_suffix (element, "ProfileData");
  else if (g_str_has_suffix (element, "ProfileData"))
    {
      self->header->metrics->is_flat = g_str_has_suffix (element, "FlatProfileData");
      self->tree = ballast_hpc_xml_tree_new (self->header, self->builder, can_merge_lines (self));
      self->is_in_tree = TRUE;
    }
  else if (!g_str_equal (element, "Header"))
    return ballast_hpc_xml_header_start (self->header, xml, element, error);
  else if (ballast_xml_get_attribute (xml, "n") != NULL)
    ballast_trial_builder_add_metadata (self->builder, BALLAST_NONE, "Title", ballast_xml_get_attribute (xml, "n"));
  return TRUE;
}

static gboolean
on_end (gpointer data, BallastXml *xml, const char *element, GError **error)
{
  Reader *self = data;

  if (self->is_in_tree)
    self->is_in_tree = ballast_hpc_xml_tree_end (self->tree, element);
  else
    ballast_hpc_xml_header_end (self->header, element);
  return TRUE;
}

static gboolean
feed (BallastXml *xml, gpointer input, GError **error)
{
  guint8 *data = NULL;
  gsize length = 0;

  if (!ballast_input_read (input, &data, &length, error))
    return FALSE;

  /* XML allows nothing before its declaration. */
  gsize start = ballast_content_find_text (data, length);

  if (start == length || data[start] != '<' || ballast_content_identify (data, length) != NULL)
    return ballast_fail (error, ballast_content_describe (data, length));

  /* HPCToolkit declares no encoding, and writes paths byte for byte. */
  const guint8 *declaration_end = memchr (data + start, '>', length - start);
  gboolean is_raw =
      declaration_end == NULL || memmem (data, declaration_end - data, "encoding", strlen ("encoding")) == NULL;

  for (; length > 0; start = 0)
    if (!(is_raw ? ballast_xml_feed_raw (xml, (const char *) data + start, length - start, error)
                 : ballast_xml_feed (xml, data + start, length - start, error)) ||
        !ballast_input_read (input, &data, &length, error))
      return FALSE;
  return ballast_xml_finish (xml, error);
}

static gboolean
is_unescaped (const char *at)
{
  if (*at != '&')
    return *at == '<' || *at == '"';
  do
    at++;
  while (g_ascii_isalnum (*at) || *at == '#');
  return *at != ';';
}

/* From 2020 to 2022, hpcprof copied the description of a perf event as it was. hpcviewer refuses the result too. */
static void
explain_unescaped_description (const char *path, GError **error)
{
  g_autoptr (GBytes) head = ballast_input_read_head (path, METRIC_TABLE_SIZE, NULL);
  gsize length = 0;
  const char *bytes = head != NULL ? g_bytes_get_data (head, &length) : NULL;
  g_autofree char *text = g_strndup (length > 0 ? bytes : "", length);
  guint number = 1;

  for (char *rest = text, *line = NULL; (line = strsep (&rest, "\n")) != NULL; number++)
    {
      const char *start = strstr (line, DESCRIPTION_START);
      const char *end = start != NULL ? strstr (start, DESCRIPTION_END) : NULL;

      if (end == NULL)
        continue;
      for (const char *at = start + strlen (DESCRIPTION_START); at < end; at++)
        if (is_unescaped (at))
          {
            g_clear_error (error);
            ballast_fail_at_line (error, number,
                                  _ ("hpcprof left a bare %c in a metric’s description, which XML forbids. Delete that "
                                     "character from every md=\"…\" in the file."),
                                  *at);
            return;
          }
    }
}

static gboolean
parse (Reader *self, const char *path, BallastProgress *progress, GCancellable *cancellable, GError **error)
{
  static const BallastXmlHandler handler = { on_start, on_end };
  g_autoptr (BallastInput) input = ballast_input_open (path, progress, cancellable, error);

  if (input == NULL)
    return FALSE;
  if (!ballast_xml_relay (feed, input, &handler, self, error))
    {
      if (self->tree == NULL && error != NULL && g_error_matches (*error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED))
        explain_unescaped_description (path, error);
      return FALSE;
    }
  if (self->tree == NULL)
    return ballast_fail (error, _ ("The file holds neither a call path profile nor a flat one."));
  if (!ballast_hpc_xml_tree_get_table (self->tree)->is_past_limit)
    return TRUE;
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
               _ ("Adding up the raw metrics gives more than %u values for each one in the file."),
               BALLAST_HPC_MAX_RAW_EXPANSION);
  return FALSE;
}

static BallastHpcThreadFiles *
open_thread_files (Reader *self, GCancellable *cancellable)
{
  const BallastHpcXmlTable *table = ballast_hpc_xml_tree_get_table (self->tree);

  if (self->header->thread_columns->len == 0)
    return NULL;

  const BallastHpcThreadColumn *first = &g_array_index (self->header->thread_columns, BallastHpcThreadColumn, 0);
  BallastHpcThreadShape shape = { first->glob, .n_columns = first->width, .copy_limit = self->copy_limit };

  for (guint slot = 0; slot < table->rows->len; slot++)
    shape.n_nodes = MAX (shape.n_nodes, ballast_hpc_xml_table_get_row (table, slot)->node);

  BallastHpcThreadFiles *files = ballast_hpc_thread_files_open (self->folder, &shape, self->builder, cancellable);

  if (files == NULL)
    ballast_trial_builder_add_notice (
        self->builder, "%s",
        _ ("The database lacks its per-thread values (.metric-db files), so single threads cannot be shown."));
  return files;
}

/* A finished mean beside its sum tells the number of threads, as far as six digits can. */
static guint
infer_n_threads (const BallastHpcMetrics *metrics, const BallastHpcXmlTable *table)
{
  for (guint i = 0; i < metrics->stored->len; i++)
    {
      const BallastHpcStored *stored = &g_array_index (metrics->stored, BallastHpcStored, i);
      guint mean = stored->statistics[BALLAST_HPC_MEAN][BALLAST_QUANTITY_INCLUSIVE];
      guint sum = stored->values[BALLAST_QUANTITY_INCLUSIVE];

      if (mean == BALLAST_NONE || sum == BALLAST_NONE ||
          ballast_hpc_metrics_get_column (metrics, mean)->kind != BALLAST_HPC_FINAL)
        continue;

      double ratio = ballast_hpc_xml_table_get (table, BALLAST_HPC_TOTAL_SLOT, ballast_hpc_key (sum, FALSE)) /
                     ballast_hpc_xml_table_get (table, BALLAST_HPC_TOTAL_SLOT, ballast_hpc_key (mean, FALSE));

      if (ratio > 0.5 && ratio < 50000)
        return (guint) round (ratio);
    }
  return 0;
}

static void
add_values (Reader *self, GCancellable *cancellable)
{
  BallastHpcMetrics *metrics = self->header->metrics;
  BallastHpcXmlTable *table = ballast_hpc_xml_tree_get_table (self->tree);
  BallastHpcThreadFiles *files = open_thread_files (self, cancellable);
  gboolean lacks_threads = FALSE;

  ballast_hpc_metrics_add_to_trial (metrics, self->builder);
  if (metrics->n_threads == 0)
    metrics->n_threads = infer_n_threads (metrics, table);

  g_autoptr (BallastHpcXmlValues) values = ballast_hpc_xml_values_new (self->header, table, files);

  if (files != NULL)
    {
      const GArray *threads = ballast_hpc_thread_files_get_threads (files);

      ballast_hpc_threads_add_to_trial (threads, self->builder);
      lacks_threads = ballast_hpc_thread_files_left_some_out (files) || ballast_hpc_xml_values_miss_totals (values) ||
                      (metrics->n_threads != 0 && metrics->n_threads != threads->len);
      if (lacks_threads)
        ballast_hpc_threads_notice_missing (threads, self->builder);
      else if (metrics->n_threads == 0)
        ballast_hpc_threads_notice_gap (threads, self->builder);
    }
  else if (metrics->n_threads > 0)
    ballast_trial_builder_set_summary_only (self->builder, metrics->n_threads);

  ballast_hpc_set_values (self->builder, BALLAST_VALUES (values), BALLAST_HPC_TOTAL_SLOT, lacks_threads);
  ballast_hpc_xml_values_add_statistics (values, metrics, self->builder);
}

gboolean
ballast_hpc_xml_read (BallastSource *source, BallastTrialBuilder *builder, BallastProgress *progress,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastFolder) beside = NULL;
  g_autofree char *path = source->file != NULL ? g_strdup (source->file) : find_experiment (source->folder);

  /* A renamed file may still lie in its database. */
  if (source->folder == NULL)
    {
      g_autofree char *folder_path = g_path_get_dirname (path);

      beside = ballast_folder_open (folder_path, error);
      if (beside == NULL)
        return FALSE;
    }

  g_auto (Reader) self = { builder, source->copy_limit, beside != NULL ? beside : source->folder,
                           ballast_hpc_xml_header_new (builder) };

  if (!parse (&self, path, progress, cancellable, error))
    {
      g_autofree char *name = g_filename_display_basename (path);

      if (source->folder != NULL)
        g_prefix_error (error, "%s: ", name);
      return FALSE;
    }

  if (self.has_further_data)
    ballast_trial_builder_add_notice (builder, "%s", _ ("The file holds several profiles. Only the first was read."));
  add_values (&self, cancellable);

  /* The trace viewer joins the threads' files into experiment.mt. */
  ballast_trial_builder_set_has_unread_trace (builder,
                                              ballast_folder_has_name_ending (self.folder, ".hpctrace") ||
                                                  ballast_folder_has_name_ending (self.folder, "experiment.mt"));
  return !g_cancellable_set_error_if_cancelled (cancellable, error) &&
         ballast_hpc_code_finish (self.header->code, self.folder->path, error);
}
