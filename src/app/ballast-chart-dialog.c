#include "app/ballast-chart-dialog.h"

#include <glib/gi18n.h>

#include "app/ballast-file-dialog.h"
#include "app/ballast-window.h"

enum
{
  EXPORT_WIDTH = 800,
  EXPORT_HEIGHT = 480,
  WIDE_EXPORT_WIDTH = 1200,
  MAP_EXPORT_HEIGHT = 720,
  EXPORT_HEIGHT_PER_TRIAL = 280,
};

#define CHART_KEY "ballast-chart-to-export"

static gboolean
write_chart (BallastChart *chart, const char *path, GError **error)
{
  if (BALLAST_IS_FLAME_GRAPH (chart))
    return ballast_flame_graph_export_whole (BALLAST_FLAME_GRAPH (chart), path, WIDE_EXPORT_WIDTH, error);
  if (BALLAST_IS_PAIRED_CHART (chart))
    return ballast_chart_export (
        chart, path, EXPORT_WIDTH,
        EXPORT_HEIGHT_PER_TRIAL * (int) ballast_paired_chart_get_n_trials (BALLAST_PAIRED_CHART (chart)), error);
  if (BALLAST_IS_MAP_CHART (chart))
    return ballast_chart_export (chart, path, WIDE_EXPORT_WIDTH, MAP_EXPORT_HEIGHT, error);
  return ballast_chart_export (chart, path, EXPORT_WIDTH, EXPORT_HEIGHT, error);
}

static void
export_to (GtkWidget *owner, const char *const *paths)
{
  g_autofree char *name = g_filename_display_name (paths[0]);
  g_autoptr (GError) error = NULL;

  if (write_chart (g_object_get_data (G_OBJECT (owner), CHART_KEY), paths[0], &error))
    ballast_show_message (owner, _ ("Exported the chart to %s"), name);
  else
    ballast_show_message (owner, "%s", error->message);
}

void
ballast_ask_to_export_chart (GtkWidget *owner, BallastChart *chart, const char *format)
{
  g_autofree char *name = ballast_propose_file_name (ballast_chart_get_title (chart), format);

  g_object_set_data_full (G_OBJECT (owner), CHART_KEY, g_object_ref (chart), g_object_unref);
  ballast_choose_files (owner, GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Export the Chart"), name, export_to);
}
