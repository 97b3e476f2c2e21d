from django.urls import path

from adjudication import privacy_views, quality_views, views

urlpatterns = [
    path("p/<slug:slug>/disputes/", views.queue_page, name="queue"),
    path("p/<slug:slug>/disputes/next/", views.next_dispute, name="next-dispute"),
    path("p/<slug:slug>/disputes/<slug:uid>/", views.dispute_page, name="dispute"),
    path("p/<slug:slug>/precedents/<slug:uid>/", views.precedents, name="precedents"),
    path("p/<slug:slug>/items/<slug:uid>/reopen/", views.reopen, name="reopen"),
    path("p/<slug:slug>/privacy/", privacy_views.privacy_page, name="privacy"),
    path("p/<slug:slug>/privacy/batch/<int:batch_id>/", privacy_views.signoff_page, name="signoff"),
    path("p/<slug:slug>/privacy/<slug:uid>/", privacy_views.review, name="review"),
    path("p/<slug:slug>/agreement/", quality_views.agreement_page, name="agreement"),
    path("p/<slug:slug>/labelers/", quality_views.labelers_page, name="labelers"),
    path("p/<slug:slug>/audit/", quality_views.audit_page, name="audit"),
    path("p/<slug:slug>/audit/answer/", quality_views.audit_answers, name="audit-answers"),
    path("p/<slug:slug>/practice/", quality_views.practice, name="practice"),
    path("p/<slug:slug>/feedback/", quality_views.feedback, name="feedback"),
]
