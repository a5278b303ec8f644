<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/tilekeep/Editor">
    <file preprocess="xml-stripblanks">app/keep-action-row.ui</file>
    <file preprocess="xml-stripblanks">app/keep-action-search.ui</file>
    <file preprocess="xml-stripblanks">app/keep-shortcuts.ui</file>
    <file preprocess="xml-stripblanks">app/keep-start-page.ui</file>
    <file preprocess="xml-stripblanks">app/keep-window.ui</file>
    <file preprocess="xml-stripblanks">canvas/keep-context-menu.ui</file>
    <file preprocess="xml-stripblanks">canvas/keep-hover-card.ui</file>
    <file preprocess="xml-stripblanks">dialogs/keep-add-field-dialog.ui</file>
    <file preprocess="xml-stripblanks">dialogs/keep-auto-tile-dialog.ui</file>
    <file preprocess="xml-stripblanks">dialogs/keep-base-dialog.ui</file>
    <file preprocess="xml-stripblanks">dialogs/keep-dialog.ui</file>
    <file preprocess="xml-stripblanks">dialogs/keep-folder-dialog.ui</file>
    <file preprocess="xml-stripblanks">dialogs/keep-json-dialog.ui</file>
    <file preprocess="xml-stripblanks">dialogs/keep-new-room-dialog.ui</file>
    <file preprocess="xml-stripblanks">dialogs/keep-preferences.ui</file>
    <file preprocess="xml-stripblanks">dialogs/keep-prompt-dialog.ui</file>
    <file preprocess="xml-stripblanks">dialogs/keep-replace-dialog.ui</file>
    <file preprocess="xml-stripblanks">dialogs/keep-room-card.ui</file>
    <file preprocess="xml-stripblanks">dialogs/keep-terrain-set-dialog.ui</file>
    <file preprocess="xml-stripblanks">form/keep-button-row.ui</file>
    <file preprocess="xml-stripblanks">form/keep-control-list.ui</file>
    <file preprocess="xml-stripblanks">form/keep-drop-down-row.ui</file>
    <file preprocess="xml-stripblanks">form/keep-form-view.ui</file>
    <file preprocess="xml-stripblanks">form/keep-json-view.ui</file>
    <file preprocess="xml-stripblanks">form/keep-picker-row.ui</file>
    <file preprocess="xml-stripblanks">form/keep-slider-row.ui</file>
    <file preprocess="xml-stripblanks">form/keep-slot-grid.ui</file>
    <file preprocess="xml-stripblanks">form/keep-slot.ui</file>
    <file preprocess="xml-stripblanks">form/keep-switch-row.ui</file>
    <file preprocess="xml-stripblanks">form/keep-text-row.ui</file>
    <file preprocess="xml-stripblanks">form/keep-value-menu.ui</file>
    <file preprocess="xml-stripblanks">game/keep-cell-dialog.ui</file>
    <file preprocess="xml-stripblanks">game/keep-game-window.ui</file>
    <file preprocess="xml-stripblanks">game/keep-settings-page.ui</file>
    <file preprocess="xml-stripblanks">game/keep-tile-chooser.ui</file>
    <file preprocess="xml-stripblanks">game/keep-tile-grid.ui</file>
    <file preprocess="xml-stripblanks">game/keep-tileset-dialog.ui</file>
    <file preprocess="xml-stripblanks">guess/keep-guess-row.ui</file>
    <file preprocess="xml-stripblanks">guess/keep-guess-view.ui</file>
    <file preprocess="xml-stripblanks">page/keep-page-frame.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-backup-list.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-build-list.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-cell-bar.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-change-list.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-change-row.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-column-chooser.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-compare-bar.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-field-row.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-filter-entry.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-folder-bar.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-history-list.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-inspector.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-item-list.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-item-row.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-kind-chooser.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-layer-drawer.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-layer-list.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-layer-properties.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-layer-row.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-layout-notice.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-minimap.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-note-row.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-notice.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-object-list.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-option-bar.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-palette.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-problem-list.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-problem-row.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-record-table.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-record-view.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-repair-view.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-room-bar.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-statistics-view.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-status-bar.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-terrain-list.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-tool-bar.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-version-list.ui</file>
    <file preprocess="xml-stripblanks">panels/keep-zoom-bar.ui</file>
    <file preprocess="xml-stripblanks">tree/keep-tree-row.ui</file>
    <file preprocess="xml-stripblanks">tree/keep-tree-view.ui</file>
    <file preprocess="xml-stripblanks">widgets/keep-banner.ui</file>
    <file preprocess="xml-stripblanks">widgets/keep-bar-row.ui</file>
    <file preprocess="xml-stripblanks">widgets/keep-job-bar.ui</file>
    <file preprocess="xml-stripblanks">widgets/keep-json-text.ui</file>
    <file preprocess="xml-stripblanks">widgets/keep-sample-card.ui</file>
    <file preprocess="xml-stripblanks">widgets/keep-seed-row.ui</file>
    <file preprocess="xml-stripblanks">widgets/keep-value-button.ui</file>
    <file preprocess="xml-stripblanks">widgets/keep-value-picker.ui</file>
    <file preprocess="xml-stripblanks">workspace/keep-workspace.ui</file>
    <file>style.css</file>
    <file>samples/deep-mine.json</file>
    <file>samples/hillside.json</file>
    <file>samples/lakeside.json</file>
    <file>samples/sky-harbour.json</file>
  </gresource>
  <gresource prefix="/org/tilekeep/Editor/icons/scalable/actions">
    <file alias="keep-aim-symbolic.svg">icons/keep-aim-symbolic.svg</file>
    <file alias="keep-brush-symbolic.svg">icons/keep-brush-symbolic.svg</file>
    <file alias="keep-build-symbolic.svg">icons/keep-build-symbolic.svg</file>
    <file alias="keep-columns-symbolic.svg">icons/keep-columns-symbolic.svg</file>
    <file alias="keep-dice-symbolic.svg">icons/keep-dice-symbolic.svg</file>
    <file alias="keep-eraser-symbolic.svg">icons/keep-eraser-symbolic.svg</file>
    <file alias="keep-fill-selection-symbolic.svg">icons/keep-fill-selection-symbolic.svg</file>
    <file alias="keep-fill-symbolic.svg">icons/keep-fill-symbolic.svg</file>
    <file alias="keep-inspector-symbolic.svg">icons/keep-inspector-symbolic.svg</file>
    <file alias="keep-json-symbolic.svg">icons/keep-json-symbolic.svg</file>
    <file alias="keep-mix-symbolic.svg">icons/keep-mix-symbolic.svg</file>
    <file alias="keep-pointer-symbolic.svg">icons/keep-pointer-symbolic.svg</file>
    <file alias="keep-revert-selection-symbolic.svg">icons/keep-revert-selection-symbolic.svg</file>
    <file alias="keep-revert-symbolic.svg">icons/keep-revert-symbolic.svg</file>
    <file alias="keep-round-symbolic.svg">icons/keep-round-symbolic.svg</file>
    <file alias="keep-same-symbolic.svg">icons/keep-same-symbolic.svg</file>
    <file alias="keep-search-folder-symbolic.svg">icons/keep-search-folder-symbolic.svg</file>
    <file alias="keep-select-symbolic.svg">icons/keep-select-symbolic.svg</file>
    <file alias="keep-shape-symbolic.svg">icons/keep-shape-symbolic.svg</file>
    <file alias="keep-sidebar-symbolic.svg">icons/keep-sidebar-symbolic.svg</file>
    <file alias="keep-tag-symbolic.svg">icons/keep-tag-symbolic.svg</file>
    <file alias="keep-wand-symbolic.svg">icons/keep-wand-symbolic.svg</file>
  </gresource>
  <gresource prefix="/org/tilekeep/Editor/icons/scalable/apps">
    <file>org.tilekeep.Editor.svg</file>
  </gresource>
</gresources>
