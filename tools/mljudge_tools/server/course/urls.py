"""The addresses of the staff's pages about rounds."""

from django.urls import include, path

from mljudge_tools.server.course import editing, exports, gradebook, mistakes, student

_in_a_round = [
    path("edit/", editing.edit, name="edit"),
    path("delete/", editing.delete, name="delete"),
    path("rejudge/", editing.rejudge, name="rejudge-round"),
    path("marks/", gradebook.round_marks, name="marks"),
    path("marks/<int:number>/", student.student, name="student"),
    path("mistakes/", mistakes.overview, name="mistakes"),
    path("mistakes/<slug:slug>/", mistakes.of_problem, name="mistakes"),
]

urlpatterns = [
    path("rounds/<slug:round>/", include(_in_a_round)),
    path("admin/new/<slug:kind>/", editing.add, name="add"),
    path("admin/gradebook/", gradebook.gradebook, name="gradebook"),
    path("admin/gradebook-<slug:platform>.csv", exports.gradebook, name="gradebook"),
    path("admin/results.csv", exports.results),
    path("admin/results-<int:number>.csv", exports.results, name="results"),
]
