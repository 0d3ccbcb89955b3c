"""The site's addresses."""

from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.generic import RedirectView

from mljudge_tools.server.accounts import pages as accounts
from mljudge_tools.server.admin import organiser_site
from mljudge_tools.server.deploy import middleware
from mljudge_tools.server.rounds import api, pages

urlpatterns = [
    path("", pages.problems, name="problems"),
    path("problems/", pages.problems),
    path("problems/<slug:slug>/", pages.problem, name="problem"),
    path("problems/<slug:slug>/statement.pdf", pages.statement_pdf, name="pdf"),
    path("problems/<slug:slug>/submit/", pages.submit, name="submit"),
    path("submissions/", pages.history, name="history"),
    path("submissions/<int:number>/", pages.submission, name="submission"),
    path("scoreboard/", pages.scoreboard, name="scoreboard"),
    path("register/", accounts.register, name="register"),
    path("login/", accounts.login, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", accounts.account, name="account"),
    path("report.css", pages.report_style, name="report-style"),
    path("api/problems", api.problems),
    path("api/submissions", api.submit),
    path("api/submissions/<int:number>", api.submission),
    # The admin's own form would not limit attempts.
    path("admin/login/", RedirectView.as_view(pattern_name="login", query_string=True)),
    path("admin/", organiser_site.urls),
]

handler404 = middleware.not_found
handler500 = middleware.server_error
