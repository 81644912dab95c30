<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/ballast/Ballast">
    <file>derived-dialog.ui</file>
    <file>details-page.ui</file>
    <file>filter-dialog.ui</file>
    <file>find-bar.ui</file>
    <file>flame-pane.ui</file>
    <file>formula-dialog.ui</file>
    <file>metric-list.ui</file>
    <file>rule-row.ui</file>
    <file>scope-pane.ui</file>
    <file>search-bar.ui</file>
    <file>source-pane.ui</file>
    <file>style.css</file>
    <file>tab.ui</file>
    <file>thread-dialog.ui</file>
    <file>tree-page.ui</file>
    <file>welcome-page.ui</file>
    <file>window.ui</file>
    <file>workspace.ui</file>
  </gresource>
  <gresource prefix="/org/ballast/Ballast/icons/scalable/actions">
    <file>ballast-by-rank-symbolic.svg</file>
    <file>ballast-callers-symbolic.svg</file>
    <file>ballast-details-symbolic.svg</file>
    <file>ballast-file-symbolic.svg</file>
    <file>ballast-filter-symbolic.svg</file>
    <file>ballast-flame-graph-symbolic.svg</file>
    <file>ballast-flat-symbolic.svg</file>
    <file>ballast-flatten-symbolic.svg</file>
    <file>ballast-hot-path-symbolic.svg</file>
    <file>ballast-inlined-symbolic.svg</file>
    <file>ballast-line-symbolic.svg</file>
    <file>ballast-loop-symbolic.svg</file>
    <file>ballast-module-symbolic.svg</file>
    <file>ballast-side-pane-symbolic.svg</file>
    <file>ballast-sorted-symbolic.svg</file>
    <file>ballast-statistics-symbolic.svg</file>
    <file>ballast-top-down-symbolic.svg</file>
    <file>ballast-unflatten-symbolic.svg</file>
    <file>ballast-zoom-in-symbolic.svg</file>
    <file>ballast-zoom-out-symbolic.svg</file>
  </gresource>
  <gresource prefix="/org/ballast/Ballast/icons/scalable/apps">
    <file>org.ballast.Ballast.svg</file>
  </gresource>
</gresources>
