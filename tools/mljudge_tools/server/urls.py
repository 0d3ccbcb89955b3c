"""The site's addresses."""

from django.contrib.auth.views import LogoutView
from django.urls import include, path
from django.views.generic import RedirectView

from mljudge_tools.server.accounts import class_pages
from mljudge_tools.server.accounts import pages as accounts
from mljudge_tools.server.admin import organiser_site
from mljudge_tools.server.deploy import middleware
from mljudge_tools.server.rounds import (
    api,
    drafts,
    pages,
    problem_page,
    questions,
    submission_pages,
)

_in_a_round = [
    path("", pages.round, name="round"),
    path("problems/<slug:slug>/", problem_page.problem, name="problem"),
    path("problems/<slug:slug>/submit/", problem_page.submit, name="submit"),
    path("problems/<slug:slug>/read/", problem_page.read),
    path("problems/<slug:slug>/drafts/", drafts.drafts),
    path("scoreboard/", pages.scoreboard, name="scoreboard"),
    path("questions/", questions.questions, name="questions"),
]

urlpatterns = [
    path("", pages.home, name="problems"),
    path("rounds/", pages.rounds, name="rounds"),
    path("rounds/<slug:round>/", include(_in_a_round)),
    path("", include("mljudge_tools.server.course.urls")),
    # These find the round that is meant.
    path("problems/", pages.home),
    path("problems/<slug:slug>/", problem_page.problem, name="problem"),
    path("problems/<slug:slug>/statement.pdf", problem_page.statement_pdf, name="pdf"),
    path("problems/<slug:slug>/submit/", problem_page.submit),
    path("scoreboard/", pages.scoreboard),
    path("submissions/", submission_pages.history, name="history"),
    path("submissions/<int:number>/", submission_pages.submission, name="submission"),
    path("submissions/<int:number>/rejudge/", submission_pages.rejudge, name="rejudge"),
    path("submissions/<int:number>/file", submission_pages.download, name="download"),
    path("pulse/", pages.pulse, name="pulse"),
    path("report.css", submission_pages.report_style, name="report-style"),
    path("register/", accounts.register, name="register"),
    path("login/", accounts.login, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", accounts.account, name="account"),
    path("api/problems", api.problems),
    path("api/rounds", api.rounds),
    path("api/submissions", api.submit),
    path("api/submissions/<int:number>", api.submission),
    path("admin/import-users/", class_pages.import_users, name="import-users"),
    path("admin/reissue-passwords/", class_pages.reissue_passwords, name="reissue-passwords"),
    # The admin's own form would not limit attempts.
    path("admin/login/", RedirectView.as_view(pattern_name="login", query_string=True)),
    path("admin/", organiser_site.urls),
]

handler403 = middleware.forbidden
handler404 = middleware.not_found
handler500 = middleware.server_error
