/* Preloaded into a GTK program, this ends it at the first frame that shows a widget of the type $AWAITED_WIDGET. */

#include <gtk/gtk.h>
#include <unistd.h>

static gboolean
shows (GtkWidget *window, GType type)
{
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();

  g_ptr_array_add (widgets, window);
  for (guint i = 0; i < widgets->len; i++)
    {
      if (!gtk_widget_get_mapped (widgets->pdata[i]))
        continue;
      if (G_TYPE_CHECK_INSTANCE_TYPE (widgets->pdata[i], type) && gtk_widget_get_width (widgets->pdata[i]) > 0)
        return TRUE;
      for (GtkWidget *child = gtk_widget_get_first_child (widgets->pdata[i]); child != NULL;
           child = gtk_widget_get_next_sibling (child))
        g_ptr_array_add (widgets, child);
    }
  return FALSE;
}

static gboolean
painted (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GType type = g_type_from_name (g_getenv ("AWAITED_WIDGET"));
  g_autoptr (GtkWidget) window = g_list_model_get_item (gtk_window_get_toplevels (), 0);

  if (type != 0 && window != NULL && shows (window, type))
    {
      gdk_display_sync (gtk_widget_get_display (window));
      _exit (EXIT_SUCCESS);
    }
  return TRUE;
}

__attribute__ ((constructor)) static void
install (void)
{
  g_unsetenv ("LD_PRELOAD");
  g_type_class_ref (GDK_TYPE_FRAME_CLOCK);
  g_signal_add_emission_hook (g_signal_lookup ("after-paint", GDK_TYPE_FRAME_CLOCK), 0, painted, NULL, NULL);
}
