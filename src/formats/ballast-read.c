#include "formats/ballast-read-private.h"

#include "formats/ballast-locate-private.h"
#include "formats/ballast-portal-private.h"
#include "formats/ballast-standard-input-private.h"

#include <glib/gi18n-lib.h>

/* Two runs in one folder are easily taken for each other. */
static void
notice_unread_profiles (const BallastFolder *folder, BallastTrialBuilder *builder)
{
  for (guint i = 0; i < folder->names->len; i++)
    if (ballast_formats_is_usual_name (ballast_folder_get_name (folder, i)))
      ballast_trial_builder_add_notice (builder,
                                        _ ("The folder also holds %s, which was not read. Open it by its name."),
                                        ballast_folder_get_name (folder, i));
}

static void
notice_time_data (const char *path, const BallastSource *source, BallastTrialBuilder *builder)
{
  g_autofree char *other = ballast_locate_time_data (path, source);
  g_autofree char *name = other != NULL ? g_filename_display_basename (other) : NULL;

  if (name != NULL)
    ballast_trial_builder_add_notice (
        builder,
        source->format->has_time
            ? _ ("The folder also holds a trace, which was not read. Open “%s” to see each call and its path.")
            : _ ("The folder also holds a trace, snapshots or a recording, which were not read. Open “%s” to see costs "
                 "over time."),
        name);
}

BallastTrial *
ballast_read_profile (const char *path, double tolerance, gsize copy_limit, BallastProgress *progress,
                      GCancellable *cancellable, GError **error)
{
  g_autofree char *reachable = ballast_portal_find_original (path);
  g_autoptr (BallastSource) source = ballast_locate (reachable, cancellable, error);
  if (source == NULL)
    return NULL;

  source->tolerance = tolerance;
  source->copy_limit = copy_limit;

  g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();
  if (!source->format->read (source, builder, progress, cancellable, error) ||
      !ballast_trial_builder_check_names (builder, error))
    {
      const char *file = ballast_is_standard_input (path) ? path : source->file;

      ballast_prefix_error_with_path (error, source->folder != NULL ? source->folder->path : file);
      return NULL;
    }

  if (source->folder != NULL && source->file == NULL)
    notice_unread_profiles (source->folder, builder);
  notice_time_data (reachable, source, builder);
  ballast_trial_builder_set_origin (builder, source->path, source->name, source->format->id, _ (source->format->title));
  if (progress != NULL)
    ballast_progress_set_fraction (progress, 1);
  return ballast_trial_builder_finish (builder);
}
