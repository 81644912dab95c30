#include "app/ballast-help-topics.h"

typedef struct
{
  const char *type;
  const char *topic;
} Topic;

/* These count while they have the focus. `compile-manual.py --check` holds both tables against the manual. */
static const Topic panes[] = {
  { "BallastSourcePane", "window#source" },           { "BallastScopePane", "window#the-chart" },
  { "BallastFlamePane", "window#flame-graph" },       { "BallastSearchBar", "window#searching" },
  { "BallastLibrarySidebar", "library#the-sidebar" },
};

/* The first of these that is on screen counts. */
static const Topic pages[] = {
  { "BallastCompareDialog", "comparing" },
  { "BallastDerivedDialog", "formulas" },
  { "BallastFilterDialog", "filters" },
  { "BallastFocusDialog", "filters#focus-and-chosen-threads" },
  { "BallastFormulaDialog", "formulas" },
  { "BallastImportDialog", "library#importing" },
  { "BallastLibraryEditDialog", "library#the-sidebar" },
  { "BallastPackDialog", "packing" },
  { "BallastPairingDialog", "comparing#metrics" },
  { "BallastPreferences", "window#preferences" },
  { "BallastThreadDialog", "window#the-chart" },
  { "BallastThreadListDialog", "filters#focus-and-chosen-threads" },
  { "BallastProjectPage", "ide" },
  { "BallastOverviewPage", "findings" },
  { "BallastSummaryPage", "comparing#pages" },
  { "BallastDifferencesPage", "comparing#pages" },
  { "BallastPairedPane", "comparing#pages" },
  { "BallastScalingPage", "scaling" },
  { "BallastTreePage", "window#tables" },
  { "BallastThreadsPage", "threads" },
  { "BallastTimelinePage", "timeline" },
  { "BallastDetailsPage", "window#pages" },
};

static gboolean
/* NOLINTNEXTLINE(misc-no-recursion): only as deep as the program's own widgets. */
shows (GtkWidget *widget, GType type)
{
  if (G_OBJECT_TYPE (widget) == type)
    return TRUE;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_mapped (child) && shows (child, type))
      return TRUE;
  return FALSE;
}

const char *
ballast_find_help_topic (GtkWindow *window)
{
  for (GtkWidget *widget = gtk_window_get_focus (window); widget != NULL; widget = gtk_widget_get_parent (widget))
    for (guint i = 0; i < G_N_ELEMENTS (panes); i++)
      if (g_str_equal (G_OBJECT_TYPE_NAME (widget), panes[i].type))
        return panes[i].topic;
  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    if (shows (GTK_WIDGET (window), g_type_from_name (pages[i].type)))
      return pages[i].topic;
  return "tutorial";
}
