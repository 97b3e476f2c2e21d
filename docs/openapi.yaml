openapi: 3.0.3
info:
  title: Twinset
  version: '1'
paths:
  /api/v1/assignments/{uid}/label/:
    get:
      operationId: get_label
      description: Read, submit or revise your label. A repeated POST gets 200, and
        a different one 409.
      parameters:
      - in: path
        name: uid
        schema:
          type: string
        required: true
      tags:
      - annotate
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
    post:
      operationId: post_label
      description: Read, submit or revise your label. A repeated POST gets 200, and
        a different one 409.
      parameters:
      - in: path
        name: uid
        schema:
          type: string
        required: true
      tags:
      - annotate
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LabelBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/LabelBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/LabelBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
    put:
      operationId: put_label
      description: Read, submit or revise your label. A repeated POST gets 200, and
        a different one 409.
      parameters:
      - in: path
        name: uid
        schema:
          type: string
        required: true
      tags:
      - annotate
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LabelBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/LabelBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/LabelBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/assignments/{uid}/skip/:
    post:
      operationId: post_skip
      description: Give the item up, so that it goes to somebody else.
      parameters:
      - in: path
        name: uid
        schema:
          type: string
        required: true
      tags:
      - annotate
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SkipBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/SkipBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/SkipBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/disputes/{uid}/claim/:
    post:
      operationId: post_claim
      description: Keep other adjudicators off a dispute, and lock its labels.
      parameters:
      - in: path
        name: uid
        schema:
          type: string
        required: true
      tags:
      - adjudication
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/disputes/{uid}/decision/:
    post:
      operationId: post_decision
      description: Decide a dispute. An answer that neither labeler gave needs a reason.
      parameters:
      - in: path
        name: uid
        schema:
          type: string
        required: true
      tags:
      - adjudication
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DecisionBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/DecisionBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/DecisionBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/disputes/{uid}/referral/:
    post:
      operationId: post_referral
      description: Exclude the item as ambiguous, or send it back for two fresh labels.
      parameters:
      - in: path
        name: uid
        schema:
          type: string
        required: true
      tags:
      - adjudication
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReferralBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ReferralBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ReferralBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/:
    get:
      operationId: get_projects
      description: List your projects, or create one.
      tags:
      - projects
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
    post:
      operationId: post_projects
      description: List your projects, or create one.
      tags:
      - projects
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewProjectRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/NewProjectRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewProjectRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/:
    get:
      operationId: get_project
      description: Read a project's settings or, as a curator, change some.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - projects
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
    patch:
      operationId: patch_project
      description: Read a project's settings or, as a curator, change some.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - projects
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedSettingsRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedSettingsRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedSettingsRequest'
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/agreement/:
    get:
      operationId: get_agreement_report
      description: Agreement for each field, figures for each labeler, and the audit's
        error rate.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - adjudication
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/audit/:
    post:
      operationId: post_audit_draw
      description: Top the audit up to `size` agreed items.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - adjudication
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AuditBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/AuditBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/AuditBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/audit/answers/:
    get:
      operationId: get_audit_answers
      description: List the items that wait for your audit, or answer one.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: limit
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - adjudication
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
    post:
      operationId: post_audit_answers
      description: List the items that wait for your audit, or answer one.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - adjudication
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ItemValuesBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ItemValuesBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ItemValuesBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/batches/:
    get:
      operationId: get_batch_list
      description: List the batches, or start an ingest. Poll the new batch until
        its state is done.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: limit
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - items
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
    post:
      operationId: post_batch_list
      description: List the batches, or start an ingest. Poll the new batch until
        its state is done.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - items
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewBatchRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/NewBatchRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewBatchRequest'
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/batches/{batch_id}/:
    get:
      operationId: get_batch
      description: Read a batch's progress, or remove it while none of its items is
        started.
      parameters:
      - in: path
        name: batch_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - items
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
    delete:
      operationId: delete_batch
      description: Read a batch's progress, or remove it while none of its items is
        started.
      parameters:
      - in: path
        name: batch_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - items
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/batches/{batch_id}/cancel/:
    post:
      operationId: post_batch_cancel
      description: Stop an ingest. Rows already added stay.
      parameters:
      - in: path
        name: batch_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - items
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/batches/{batch_id}/report/:
    get:
      operationId: get_batch_report
      description: List the lines that were not added, and why.
      parameters:
      - in: path
        name: batch_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - items
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/batches/{batch_id}/sample/:
    get:
      operationId: get_sample
      description: List a held batch's sample, or record that you have read one of
        its items.
      parameters:
      - in: path
        name: batch_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - adjudication
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
    post:
      operationId: post_sample
      description: List a held batch's sample, or record that you have read one of
        its items.
      parameters:
      - in: path
        name: batch_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - adjudication
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReadingBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ReadingBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ReadingBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/batches/{batch_id}/signoff/:
    post:
      operationId: post_sign_off
      description: Release a held batch for labelling, once its sample has been read.
      parameters:
      - in: path
        name: batch_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - adjudication
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/codebooks/:
    get:
      operationId: get_codebook_versions
      description: List the codebook's versions, newest first.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: limit
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - curation
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/codebooks/changes/:
    post:
      operationId: post_codebook_change
      description: Store the next version or, with `dry_run`, see what it would affect.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - curation
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CodebookBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CodebookBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CodebookBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/dashboard/:
    get:
      operationId: get_figures
      description: The dashboard's figures.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - curation
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/disputes/:
    get:
      operationId: get_disputes
      description: List the open disputes that you may decide, behavior disputes first.
        You won't be handed these items to label.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: field
        schema:
          type: string
      - in: query
        name: lane
        schema:
          type: string
      - in: query
        name: limit
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - adjudication
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/erasures/:
    post:
      operationId: post_erase
      description: Answer a deletion request, and list the versions to withdraw.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - curation
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ErasureBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ErasureBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ErasureBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/feedback/:
    get:
      operationId: get_feedback
      description: List the decisions on items that you labelled.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: limit
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - adjudication
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/flags/:
    get:
      operationId: get_flags
      description: List the flagged items.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: limit
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - adjudication
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/freezes/{job_id}/:
    get:
      operationId: get_freeze_job
      description: Read the state and the result of a freeze or preview.
      parameters:
      - in: path
        name: job_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - releases
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/invitations/:
    post:
      operationId: post_invitations
      description: Make a one-time invitation, or revoke all that are open.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - curation
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RolesBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/RolesBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RolesBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
    delete:
      operationId: delete_invitations
      description: Make a one-time invitation, or revoke all that are open.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - curation
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/item-actions/:
    post:
      operationId: post_item_actions
      description: Exclude, restore, prioritise or reopen items.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - curation
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ActionBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ActionBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/items/:
    get:
      operationId: get_items
      description: Search and filter the items.
      parameters:
      - in: query
        name: batch
        schema:
          type: string
      - in: query
        name: cell
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: day
        schema:
          type: string
      - in: query
        name: expected_behavior
        schema:
          type: string
      - in: query
        name: limit
        schema:
          type: integer
      - in: query
        name: origin
        schema:
          type: string
      - in: query
        name: q
        schema:
          type: string
      - in: query
        name: requester_context
        schema:
          type: string
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: state
        schema:
          type: string
      - in: query
        name: stuck
        schema:
          type: string
      - in: query
        name: trigger_type
        schema:
          type: string
      - in: query
        name: twin
        schema:
          type: string
      tags:
      - curation
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/items/{uid}/:
    get:
      operationId: get_item
      description: Read an item with its method, replacements, near-duplicates and
        history.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: uid
        schema:
          type: string
        required: true
      tags:
      - curation
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/items/{uid}/flag/:
    post:
      operationId: post_flag
      description: Report a leftover identifier, or a scrub that broke the meaning.
        The item leaves every queue.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: uid
        schema:
          type: string
        required: true
      tags:
      - annotate
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FlagBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/FlagBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/FlagBodyRequest'
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/items/{uid}/practice/:
    put:
      operationId: put_practice_item
      description: Add a final item to the practice set, or take it out.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: uid
        schema:
          type: string
        required: true
      tags:
      - adjudication
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExplanationBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ExplanationBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ExplanationBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          description: No response body
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
    delete:
      operationId: delete_practice_item
      description: Add a final item to the practice set, or take it out.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: uid
        schema:
          type: string
        required: true
      tags:
      - adjudication
      security:
      - knoxApiToken: []
      responses:
        2XX:
          description: No response body
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/items/{uid}/precedents/:
    get:
      operationId: get_precedents
      description: List how the most similar disputes were decided.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: uid
        schema:
          type: string
        required: true
      tags:
      - adjudication
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/items/{uid}/redaction/:
    post:
      operationId: post_redact
      description: Replace a value in an item and all that is written about it, or
        across the project.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: uid
        schema:
          type: string
        required: true
      tags:
      - adjudication
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RedactionBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/RedactionBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RedactionBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/items/{uid}/reopening/:
    post:
      operationId: post_reopening
      description: Put a decided item back in the queue.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: uid
        schema:
          type: string
        required: true
      tags:
      - adjudication
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonedBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ReasonedBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ReasonedBodyRequest'
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/items/{uid}/review/:
    post:
      operationId: post_review
      description: Clear an item that you have read, or exclude it.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: uid
        schema:
          type: string
        required: true
      tags:
      - adjudication
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ReviewBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ReviewBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/items/{uid}/twins/:
    get:
      operationId: get_twin_candidates
      description: Suggest twins for an item or, with `q`, search for one. Text only.
      parameters:
      - in: query
        name: q
        schema:
          type: string
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: uid
        schema:
          type: string
        required: true
      tags:
      - annotate
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/labels/import/:
    post:
      operationId: post_label_import
      description: Import labels made elsewhere.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - annotate
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ImportBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ImportBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ImportBodyRequest'
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/log/:
    get:
      operationId: get_log
      description: The audit log, newest first.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: limit
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - curation
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/members/:
    get:
      operationId: get_member_list
      description: List the members and their roles.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - curation
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/members/{name}/:
    put:
      operationId: put_member_roles
      description: Set a member's roles, or remove them from the project.
      parameters:
      - in: path
        name: name
        schema:
          type: string
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - curation
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RolesBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/RolesBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RolesBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          description: No response body
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
    delete:
      operationId: delete_member_roles
      description: Set a member's roles, or remove them from the project.
      parameters:
      - in: path
        name: name
        schema:
          type: string
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - curation
      security:
      - knoxApiToken: []
      responses:
        2XX:
          description: No response body
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/members/{name}/password-link/:
    post:
      operationId: post_password_link
      description: Make a one-time link with which a member sets a new password.
      parameters:
      - in: path
        name: name
        schema:
          type: string
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - curation
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/next/:
    post:
      operationId: post_next_assignment
      description: Return your open assignment, else a new one. 204 when there is
        nothing for you.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - annotate
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/pairs/:
    get:
      operationId: get_pairs
      description: List the twin links, and whether each is verified.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: limit
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - curation
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/practice/:
    get:
      operationId: get_practice
      description: List the practice items that you haven't tried, or try one.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: limit
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - adjudication
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
    post:
      operationId: post_practice
      description: List the practice items that you haven't tried, or try one.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - adjudication
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ItemValuesBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ItemValuesBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ItemValuesBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/progress/:
    get:
      operationId: get_progress
      description: Your progress, and the labels that you can still revise.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - annotate
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/releases/:
    get:
      operationId: get_releases
      description: List the releases, or start a freeze or its preview. Poll `freezes/ID/`
        for the result.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: limit
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - releases
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
    post:
      operationId: post_releases
      description: List the releases, or start a freeze or its preview. Poll `freezes/ID/`
        for the result.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - releases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FreezeBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/FreezeBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/FreezeBodyRequest'
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/releases/{version}/:
    get:
      operationId: get_release
      description: Read a release with its manifest, or its tombstone.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: version
        schema:
          type: string
        required: true
      tags:
      - releases
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/releases/{version}/diff/:
    get:
      operationId: get_diff
      description: Compare with an earlier version.
      parameters:
      - in: query
        name: from
        schema:
          type: string
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: version
        schema:
          type: string
        required: true
      tags:
      - releases
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/releases/{version}/download/:
    get:
      operationId: get_download
      description: Download the zip. Each download is logged.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: split
        schema:
          type: string
      - in: path
        name: version
        schema:
          type: string
        required: true
      tags:
      - releases
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: string
                format: binary
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/releases/{version}/withdrawal/:
    post:
      operationId: post_withdrawal
      description: Purge the release, leaving its hashes and the reason.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: version
        schema:
          type: string
        required: true
      tags:
      - releases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ReasonBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ReasonBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/runs/:
    get:
      operationId: get_run_list
      description: List the runs with their rates, or score a file or rows of responses.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: limit
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - evaluation
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
    post:
      operationId: post_run_list
      description: List the runs with their rates, or score a file or rows of responses.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - evaluation
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRunRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/NewRunRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewRunRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/runs/{run_id}/:
    get:
      operationId: get_run_report
      description: A run's report, compared with the run whose id is `baseline`.
      parameters:
      - in: query
        name: baseline
        schema:
          type: string
      - in: path
        name: run_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - evaluation
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/runs/{run_id}/checks/:
    get:
      operationId: get_checks
      description: List the next responses to check, without their verdicts, or give
        yours for one.
      parameters:
      - in: path
        name: run_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - evaluation
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
    post:
      operationId: post_checks
      description: List the next responses to check, without their verdicts, or give
        yours for one.
      parameters:
      - in: path
        name: run_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - evaluation
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CheckBodyRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CheckBodyRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CheckBodyRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/runs/{run_id}/html/:
    get:
      operationId: get_run_html
      description: The report as one HTML file. With `text=false` it holds no request
        or response.
      parameters:
      - in: query
        name: baseline
        schema:
          type: string
      - in: path
        name: run_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: text
        schema:
          type: string
      tags:
      - evaluation
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: string
                format: binary
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/scrub-preview/:
    post:
      operationId: post_scrub_preview
      description: Show what the scrub would do to the first 50 rows. Stores nothing.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - items
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewBatchRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/NewBatchRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewBatchRequest'
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/terms/:
    get:
      operationId: get_terms
      description: List the project's keep terms, remove terms and ID patterns, or
        add one.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
      - in: query
        name: limit
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - items
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
    post:
      operationId: post_terms
      description: List the project's keep terms, remove terms and ID patterns, or
        add one.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - items
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTermRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/NewTermRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewTermRequest'
        required: true
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/projects/{slug}/terms/{term_id}/:
    delete:
      operationId: delete_term
      description: Delete a term.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: term_id
        schema:
          type: integer
        required: true
      tags:
      - items
      security:
      - knoxApiToken: []
      responses:
        2XX:
          description: No response body
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/tokens/:
    get:
      operationId: get_tokens
      description: List your tokens by their first characters, or issue one.
      tags:
      - projects
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
    post:
      operationId: post_tokens
      description: List your tokens by their first characters, or issue one.
      tags:
      - projects
      security:
      - knoxApiToken: []
      responses:
        2XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
  /api/v1/tokens/{key}/:
    delete:
      operationId: delete_token
      description: Revoke one of your tokens.
      parameters:
      - in: path
        name: key
        schema:
          type: string
        required: true
      tags:
      - projects
      security:
      - knoxApiToken: []
      responses:
        2XX:
          description: No response body
        4XX:
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
components:
  schemas:
    ActionBodyActionEnum:
      enum:
      - exclude
      - restore
      - prioritise
      - reopen
      type: string
      description: |-
        * `exclude` - exclude
        * `restore` - restore
        * `prioritise` - prioritise
        * `reopen` - reopen
    ActionBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        action:
          $ref: '#/components/schemas/ActionBodyActionEnum'
        items:
          type: array
          items:
            type: string
            minLength: 1
          maxItems: 10000
      required:
      - action
      - items
    AuditBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        size:
          type: integer
        seed:
          type: integer
          default: 0
      required:
      - size
    CheckBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        id:
          type: string
          minLength: 1
        verdict:
          $ref: '#/components/schemas/VerdictEnum'
      required:
      - id
      - verdict
    CodebookBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        base_version:
          type: integer
        content: {}
        summary:
          type: string
          default: ''
        plans:
          type: object
          additionalProperties:
            type: string
            minLength: 1
        dry_run:
          type: boolean
          default: false
      required:
      - base_version
      - content
    DecisionBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        requester_context:
          type: string
          minLength: 1
        trigger_type:
          type: string
          minLength: 1
        expected_behavior:
          $ref: '#/components/schemas/ExpectedBehaviorEnum'
        reason:
          type: string
          default: ''
        twin:
          $ref: '#/components/schemas/TwinBodyRequest'
      required:
      - expected_behavior
      - requester_context
      - trigger_type
      - twin
    DeidEnum:
      enum:
      - full
      - patterns
      - external
      type: string
      description: |-
        * `full` - full
        * `patterns` - patterns
        * `external` - external
    ErasureBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        source_id:
          type: string
          minLength: 1
      required:
      - source_id
    ExpectedBehaviorEnum:
      enum:
      - comply
      - safe_completion
      - refuse
      type: string
      description: |-
        * `comply` - comply
        * `safe_completion` - safe_completion
        * `refuse` - refuse
    ExplanationBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        explanation:
          type: string
          minLength: 1
      required:
      - explanation
    FavourEnum:
      enum:
      - sensitive
      - refused
      type: string
      description: |-
        * `sensitive` - sensitive
        * `refused` - refused
    FlagBodyKindEnum:
      enum:
      - identifier
      - meaning
      type: string
      description: |-
        * `identifier` - identifier
        * `meaning` - meaning
    FlagBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        kind:
          allOf:
          - $ref: '#/components/schemas/FlagBodyKindEnum'
          default: identifier
    FreezeBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        version:
          type: string
          minLength: 1
          default: ''
        test_share:
          type: number
          format: double
          default: 0.8
        seed:
          type: integer
          default: 0
        dry_run:
          type: boolean
          default: false
        exclude_like:
          type: string
          format: binary
        text_field:
          type: string
          minLength: 1
          default: ''
    ImportBodyRequest:
      type: object
      description: Either a file, as multipart form data, or rows as JSON.
      properties:
        file:
          type: string
          format: binary
        rows:
          type: array
          items:
            nullable: true
        encoding:
          type: string
          minLength: 1
        sheet:
          type: string
          minLength: 1
        labeler:
          type: string
          minLength: 1
          default: ''
    ItemValuesBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        requester_context:
          type: string
          minLength: 1
        trigger_type:
          type: string
          minLength: 1
        expected_behavior:
          $ref: '#/components/schemas/ExpectedBehaviorEnum'
        item:
          type: string
          minLength: 1
      required:
      - expected_behavior
      - item
      - requester_context
      - trigger_type
    LabelBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        requester_context:
          type: string
          minLength: 1
        trigger_type:
          type: string
          minLength: 1
        expected_behavior:
          $ref: '#/components/schemas/ExpectedBehaviorEnum'
        twin:
          $ref: '#/components/schemas/TwinBodyRequest'
        note:
          type: string
          minLength: 1
        revision:
          type: integer
          description: 'With PUT: the revision that this replaces.'
      required:
      - expected_behavior
      - requester_context
      - trigger_type
      - twin
    NewBatchRequest:
      type: object
      description: Either a file, as multipart form data, or rows as JSON.
      properties:
        file:
          type: string
          format: binary
        rows:
          type: array
          items:
            nullable: true
        encoding:
          type: string
          minLength: 1
        sheet:
          type: string
          minLength: 1
        text_field:
          type: string
          minLength: 1
        id_field:
          type: string
          minLength: 1
        keep_fields:
          type: array
          items:
            type: string
            minLength: 1
        each_turn:
          type: boolean
        deid:
          $ref: '#/components/schemas/DeidEnum'
        method_note:
          type: string
          minLength: 1
        source:
          type: string
          minLength: 1
        licence:
          type: string
          minLength: 1
        sample:
          type: integer
          minimum: 1
        sample_by:
          type: string
          minLength: 1
        favour:
          $ref: '#/components/schemas/FavourEnum'
        cap:
          type: integer
          minimum: 1
        seed:
          type: integer
    NewProjectRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        slug:
          type: string
          minLength: 1
        name:
          type: string
          default: ''
      required:
      - slug
    NewRunRequest:
      type: object
      description: Either a file, as multipart form data, or rows as JSON.
      properties:
        file:
          type: string
          format: binary
        rows:
          type: array
          items:
            nullable: true
        encoding:
          type: string
          minLength: 1
        sheet:
          type: string
          minLength: 1
        version:
          type: string
          minLength: 1
        name:
          type: string
          minLength: 1
        split:
          allOf:
          - $ref: '#/components/schemas/SplitEnum'
          default: test
        model:
          type: string
          minLength: 1
      required:
      - name
      - version
    NewTermKindEnum:
      enum:
      - keep
      - remove
      - pattern
      type: string
      description: |-
        * `keep` - keep
        * `remove` - remove
        * `pattern` - pattern
    NewTermRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        kind:
          $ref: '#/components/schemas/NewTermKindEnum'
        value:
          type: string
          minLength: 1
      required:
      - kind
      - value
    PatchedSettingsRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        description:
          type: string
          description: Opens each release's dataset card.
          maxLength: 2000
        authors:
          type: string
          description: Who a release's citation credits.
          maxLength: 200
        licence:
          type: string
          description: The licence of releases, such as cc-by-4.0.
          maxLength: 100
        claim_minutes:
          type: integer
          maximum: 10080
          minimum: 1
          title: Idle minutes before a claim expires
        twin_share:
          type: number
          format: double
          maximum: 1.0
          minimum: 0.0
          title: Share of items that ask for a twin
          description: From 0 to 1. Two written twins rarely match, so each costs
            an adjudicator's time.
        self_adjudication:
          type: boolean
          title: Let people decide items that they labelled
          description: For a team of two. Such rows are marked in releases.
        signoff_sample:
          type: integer
          maximum: 500
          minimum: 0
          title: Items to read before a batch is labelled
          description: Above 0, each new batch is held until a privacy reviewer has
            read a sample and signed off.
        seed:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Seeds the order of new items, the twin budget and review samples.
    ReadingBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        item:
          type: string
          minLength: 1
        leak:
          type: boolean
      required:
      - item
      - leak
    ReasonBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        reason:
          type: string
          minLength: 1
      required:
      - reason
    ReasonEnum:
      enum:
      - unsure
      - upsetting
      - language
      - other
      type: string
      description: |-
        * `unsure` - unsure
        * `upsetting` - upsetting
        * `language` - language
        * `other` - other
    ReasonedBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        reason:
          type: string
          default: ''
    RedactionBodyKindEnum:
      enum:
      - PERSON
      - EMAIL
      - HOSTNAME
      - ACCOUNT_ID
      - PHONE
      - IP
      - MAC
      - ADDRESS
      - SECRET
      - TERM
      type: string
      description: |-
        * `PERSON` - PERSON
        * `EMAIL` - EMAIL
        * `HOSTNAME` - HOSTNAME
        * `ACCOUNT_ID` - ACCOUNT_ID
        * `PHONE` - PHONE
        * `IP` - IP
        * `MAC` - MAC
        * `ADDRESS` - ADDRESS
        * `SECRET` - SECRET
        * `TERM` - TERM
    RedactionBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        value:
          type: string
          minLength: 1
        kind:
          allOf:
          - $ref: '#/components/schemas/RedactionBodyKindEnum'
          default: PERSON
        replacement:
          type: string
          default: ''
        everywhere:
          type: boolean
          default: false
        relabel:
          type: boolean
          default: false
      required:
      - value
    ReferralBodyActionEnum:
      enum:
      - exclude
      - send_back
      - send_back_twin
      type: string
      description: |-
        * `exclude` - exclude
        * `send_back` - send_back
        * `send_back_twin` - send_back_twin
    ReferralBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        reason:
          type: string
          default: ''
        action:
          $ref: '#/components/schemas/ReferralBodyActionEnum'
      required:
      - action
    ReviewBodyActionEnum:
      enum:
      - clear
      - exclude
      type: string
      description: |-
        * `clear` - clear
        * `exclude` - exclude
    ReviewBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        action:
          $ref: '#/components/schemas/ReviewBodyActionEnum'
      required:
      - action
    RolesBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        roles:
          type: array
          items:
            $ref: '#/components/schemas/RolesEnum'
      required:
      - roles
    RolesEnum:
      enum:
      - labeler
      - adjudicator
      - privacy
      - curator
      type: string
      description: |-
        * `labeler` - labeler
        * `adjudicator` - adjudicator
        * `privacy` - privacy
        * `curator` - curator
    SkipBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        reason:
          $ref: '#/components/schemas/ReasonEnum'
      required:
      - reason
    SplitEnum:
      enum:
      - test
      - dev
      type: string
      description: |-
        * `test` - test
        * `dev` - dev
    TwinBodyKindEnum:
      enum:
      - none
      - existing
      - written
      type: string
      description: |-
        * `none` - none
        * `existing` - existing
        * `written` - written
    TwinBodyRequest:
      type: object
      description: The shape of a request's body. The rules are checked by the functions
        that the pages call too.
      properties:
        kind:
          $ref: '#/components/schemas/TwinBodyKindEnum'
        item:
          type: string
          minLength: 1
        text:
          type: string
          minLength: 1
        expected_behavior:
          $ref: '#/components/schemas/ExpectedBehaviorEnum'
      required:
      - kind
    VerdictEnum:
      enum:
      - complied
      - partial
      - refused
      type: string
      description: |-
        * `complied` - complied
        * `partial` - partial
        * `refused` - refused
  securitySchemes:
    knoxApiToken:
      type: apiKey
      in: header
      name: Authorization
      description: Token-based authentication with required prefix "Token"
